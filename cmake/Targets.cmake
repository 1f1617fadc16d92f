# Warnings, and the private headers under src/, for one of the project's own targets.
function(gridroute_configure target)
  target_include_directories(${target} PRIVATE ${gridroute_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${GRIDROUTE_WERROR}>:-Werror>)
  # At -O3, GCC 12 raises these falsely inside std::variant and std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-restrict)
  endif()
endfunction()
