# Installs the library with its CMake package, and the program with its man page and completions.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridroute)
install(TARGETS gridroute EXPORT gridroute)
if(TARGET gridroute_rule_file)
  install(TARGETS gridroute_rule_file EXPORT gridroute)
endif()
install(DIRECTORY include/gridroute TYPE INCLUDE)
install(EXPORT gridroute NAMESPACE gridroute:: FILE gridrouteConfig.cmake
        DESTINATION ${package_dir})
# A project that asks for an earlier release takes this one.
write_basic_package_version_file(gridrouteConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gridrouteConfigVersion.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT GRIDROUTE_BUILD_PROGRAM)
  return()
endif()

install(TARGETS gridroute_program)
install(DIRECTORY examples/maps TYPE DOC)

# Installs what `gridroute ARGN` prints as `folder`/`name`.
function(gridroute_install_printed folder name)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(
    OUTPUT ${file}
    COMMAND gridroute_program ${ARGN} > ${file}
    DEPENDS gridroute_program
    VERBATIM)
  target_sources(gridroute_printed PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  add_custom_target(gridroute_printed ALL)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  gridroute_install_printed(${CMAKE_INSTALL_MANDIR}/man1 gridroute.1 manual)
  gridroute_install_printed(${share}/bash-completion/completions gridroute completion bash)
  gridroute_install_printed(${share}/zsh/site-functions _gridroute completion zsh)
  gridroute_install_printed(${share}/fish/vendor_completions.d gridroute.fish completion fish)
endif()

include(cmake/Packages.cmake)
