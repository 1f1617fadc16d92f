find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# A test for each file, so that they can run side by side.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM files REPLACE "^test_(.*)\\.py$" "\\1" OUTPUT_VARIABLE topics)
foreach(topic IN LISTS topics)
  add_test(NAME cli_${topic} COMMAND Python3::Interpreter -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST cli_${topic} PROPERTY ENVIRONMENT
               GRIDROUTE_PROGRAM=$<TARGET_FILE:gridroute_program>
               GRIDROUTE_SANITIZED=${GRIDROUTE_SANITIZED}
               GRIDROUTE_SHARED_DIR=${GRIDROUTE_SHARED_DIR})
endforeach()
# The longest start first.
set_property(TEST cli_hunt cli_hunt_findings cli_problem_files cli_random_files PROPERTY COST 1000)

add_test(NAME docs_test COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py
                                --program $<TARGET_FILE:gridroute_program>)
# Under the sanitizers these take minutes, in code that hunt_tests and the other tests run there.
set_property(TEST docs_test cli_hunt_findings cli_problem_files PROPERTY DISABLED ${GRIDROUTE_SANITIZED})
