find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(
  gridroute_program
  answer_command.cpp
  arguments.cpp
  assessment.cpp
  batch_command.cpp
  batch_runner.cpp
  check_command.cpp
  commands.cpp
  completion_command.cpp
  flag_names.cpp
  gen_command.cpp
  help.cpp
  hunt_command.cpp
  json_line.cpp
  main.cpp
  manual_command.cpp
  options.cpp
  output.cpp
  parse.cpp
  problems_command.cpp
  progress.cpp
  report.cpp
  request.cpp
  solve_command.cpp
  validate_command.cpp)
gridroute_configure(gridroute_program)
set_target_properties(gridroute_program PROPERTIES OUTPUT_NAME gridroute
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(
  gridroute_program
  PRIVATE gridroute::gridroute gridroute_hunt gridroute_io gridroute_problems gridroute_render
          CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads)
if(GRIDROUTE_LINKS_STATICALLY)
  target_link_options(gridroute_program PRIVATE -static LINKER:--gc-sections)
endif()
