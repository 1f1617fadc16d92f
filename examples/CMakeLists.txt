# Each example is also a test of what it prints.
function(gridroute_add_example name expected)
  add_executable(example_${name} ${name}.cpp)
  gridroute_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE gridroute::gridroute)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}\n$")
endfunction()

gridroute_add_example(break_a_wall "cost 4, breaking [01],2")
gridroute_add_example(delivery "cost 5")
gridroute_add_example(many_queries "around 199, through the door 82")
gridroute_add_example(day_and_night "0,0 0,1 0,1 0,2 0,3 costs 4")
