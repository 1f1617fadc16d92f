gridroute_add_part(formats
  closures.cpp
  cost_table.cpp
  frame.cpp
  gis/crs.cpp
  gis/geojson.cpp
  lines.cpp
  maps/blanks.cpp
  maps/heights.cpp
  maps/matches.cpp
  maps/npy.cpp
  maps/read_map.cpp
  maps/symbols.cpp
  maps/table.cpp
  maps/text/code.cpp
  maps/text/ends.cpp
  maps/text/heading.cpp
  maps/text/line_maze.cpp
  maps/text/lists.cpp
  maps/text/maze.cpp
  maps/text/moving_ai.cpp
  maps/text/raster.cpp
  maps/text/read_text.cpp
  maps/text/rows.cpp
  maps/text/strings.cpp
  maps/text/title.cpp
  plain_text.cpp
  queries.cpp
  route_file.cpp
  values.cpp)
target_link_libraries(gridroute_formats PUBLIC gridroute_core PRIVATE gridroute_text)
gridroute_add_optional(gridroute_formats NEEDS nlohmann SOURCES route_json.cpp)
gridroute_add_optional(gridroute_formats NEEDS tiff SOURCES gis/geotiff.cpp)
add_subdirectory(maps/images)
add_subdirectory(maps/tiled)
