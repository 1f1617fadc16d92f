# Warnings, and the private headers under src/, for one of the project's own targets.
function(gridroute_configure target)
  target_include_directories(${target} PRIVATE ${gridroute_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${GRIDROUTE_WERROR}>:-Werror>)
endfunction()
