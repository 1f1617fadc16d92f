find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(gridroute_program
  command_line/help.cpp
  command_line/parse.cpp
  commands/answer_command.cpp
  commands/batch_command.cpp
  commands/check_command.cpp
  commands/commands.cpp
  commands/completion_command.cpp
  commands/field_command.cpp
  commands/gen_command.cpp
  commands/hunt_command.cpp
  commands/manual_command.cpp
  commands/problems_command.cpp
  commands/solve_command.cpp
  commands/validate_command.cpp
  inputs.cpp
  main.cpp
  output/class_report.cpp
  output/field_report.cpp
  output/hunt_report.cpp
  output/output.cpp
  output/terminal.cpp
  output/report.cpp
  output/spelling.cpp)
gridroute_configure(gridroute_program)
target_include_directories(gridroute_program PRIVATE .)
set_target_properties(gridroute_program PROPERTIES OUTPUT_NAME gridroute
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(
  gridroute_program
  PRIVATE gridroute_batch gridroute_hunt gridroute_io gridroute_request CLI11::CLI11
          found::fmt Threads::Threads)
if(GRIDROUTE_LINKS_STATICALLY)
  target_link_options(gridroute_program PRIVATE -static LINKER:--gc-sections)
endif()
