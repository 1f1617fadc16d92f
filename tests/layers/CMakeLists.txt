find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# For each target, two lines: its name and file, then the folders in which it finds headers.
set(description "")
foreach(name IN ITEMS "" _text _io _formats _batch _language _problems _pictures _hunt
                      _request _program)
  set(target gridroute${name})
  string(APPEND description "${target};$<TARGET_FILE:${target}>\n"
                            "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>\n")
endforeach()
set(targets ${CMAKE_CURRENT_BINARY_DIR}/targets-$<CONFIG>.txt)
file(GENERATE OUTPUT ${targets} CONTENT "${description}")

add_test(NAME layers_test COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
set_property(TEST layers_test PROPERTY ENVIRONMENT GRIDROUTE_TARGETS=${targets} NM=${CMAKE_NM})
