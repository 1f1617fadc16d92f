gridroute_add_part(language
  any_map.cpp
  cell_sorts.cpp
  course.cpp
  declared_rule.cpp
  document.cpp
  dominance.cpp
  explorer.cpp
  expression.cpp
  fields.cpp
  parse_expression.cpp
  pieces.cpp
  problem.cpp
  read_answer.cpp
  read_cells.cpp
  read_fields.cpp
  read_machine.cpp
  read_layout.cpp
  read_problem.cpp
  read_promises.cpp
  rule_file.cpp
  rules_that_apply.cpp
  world.cpp)
target_link_libraries(gridroute_language PUBLIC gridroute_core PRIVATE gridroute_text)
gridroute_add_optional(gridroute_language NEEDS toml SOURCES toml.cpp)

# What users link: the same code, with none of its own headers.
add_library(gridroute_rule_file STATIC $<TARGET_OBJECTS:gridroute_language>
                                       $<TARGET_OBJECTS:gridroute_text>)
add_library(gridroute::rule_file ALIAS gridroute_rule_file)
target_link_libraries(gridroute_rule_file PUBLIC gridroute)
set_target_properties(gridroute_rule_file PROPERTIES EXPORT_NAME rule_file LINKER_LANGUAGE CXX)
