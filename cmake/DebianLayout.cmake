# Run by CPack on the staged files. Debian compresses man pages, and its zsh does not search
# /usr/share/zsh/site-functions.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
if(CPACK_GENERATOR STREQUAL "DEB" AND EXISTS ${share}/man/man1/gridroute.1)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/gridroute.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
