find_package(PNG REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

add_library(gridroute_io STATIC
  flags.cpp
  image.cpp
  input.cpp
  lines.cpp
  lists.cpp
  maze.cpp
  moving_ai.cpp
  output_file.cpp
  queries.cpp
  read_map.cpp
  route_file.cpp
  size_header.cpp
  table.cpp
  title.cpp
  unicode.cpp
  wording.cpp)
gridroute_configure(gridroute_io)
target_link_libraries(gridroute_io PUBLIC gridroute_core
                      PRIVATE PNG::PNG nlohmann_json::nlohmann_json)
