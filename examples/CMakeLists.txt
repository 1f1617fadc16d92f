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
gridroute_add_example(api_tour "1,0 at 1\n1,1 at 3\n1,2 at 4\n0,2 at 5\n3 -1
the search was stopped on request
the setting max-run must be 1 or more, not 0")
gridroute_add_example(many_queries "around 199, through the door 82")
gridroute_add_example(day_and_night "0,0 0,1 0,1 0,2 0,3 costs 4")
gridroute_add_example(game_turn "the hero can reach 10 cells
a monster steps to 2,2
a monster steps to [01],[67]
a monster steps to [23],[56]
the far corner is now 7 away
(thinking
)*the exit is 10 away
the hero walks to (0,3|1,2)")
if(TARGET gridroute_rule_file)
  gridroute_add_example(ice "3 slides over 9 cells")
  target_link_libraries(example_ice PRIVATE gridroute::rule_file)
endif()
gridroute_add_example(warehouse_robot "robot 1 docks at time 10
robot 2 docks at time 14
robot 3 docks at time 14
robot 4 keeps clear of them, and docks at time 14")
gridroute_add_example(terrain_path "0,0 1,0 2,1 3,2 3,3 2,4 1,4 0,4 costs 5\\.8799")
