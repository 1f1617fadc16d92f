foreach(release 1.0.0 bfaf0ad)
  set(name release_${release})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})

  add_test(NAME ${name}_frozen COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder}
                                       -P ${CMAKE_CURRENT_SOURCE_DIR}/Frozen.cmake)

  add_executable(${name}_api ${folder}/api.cpp)
  gridroute_configure(${name}_api)
  target_link_libraries(${name}_api PRIVATE gridroute::gridroute)
  add_test(NAME ${name}_api COMMAND ${name}_api)

  if(GRIDROUTE_BUILD_PROGRAM)
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    add_test(NAME ${name}_cli COMMAND Python3::Interpreter ${folder}/cli.py
                                      $<TARGET_FILE:gridroute_program>)
    # Under the sanitizers it is slow, and runs the same commands as tests/cli.
    set_property(TEST ${name}_cli PROPERTY DISABLED ${GRIDROUTE_SANITIZED})
  endif()
endforeach()
