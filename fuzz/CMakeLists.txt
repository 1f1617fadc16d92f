# `fuzz` runs each harness for $FUZZ_SECONDS (default 60). What it finds lands in the build folder.
add_custom_target(fuzz)
foreach(name files maps problems values)
  add_executable(fuzz_${name} fuzz_${name}.cpp)
  gridroute_configure(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${gridroute_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE gridroute_request)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_custom_command(TARGET fuzz POST_BUILD USES_TERMINAL VERBATIM
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:fuzz_${name}> ${name})
  add_dependencies(fuzz fuzz_${name})
endforeach()
