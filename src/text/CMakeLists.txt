gridroute_add_part(text
  json.cpp
  route_events.cpp
  unicode.cpp
  wording.cpp)
target_link_libraries(gridroute_text PUBLIC gridroute_core)
target_include_directories(gridroute_text PUBLIC ${PROJECT_BINARY_DIR}/found)
gridroute_add_optional(gridroute_text NEEDS nlohmann SOURCES json_escape.cpp)
