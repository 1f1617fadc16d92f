add_library(gridroute_render STATIC
  marks.cpp mosaic.cpp terminal.cpp terminal_style.cpp text.cpp)
gridroute_configure(gridroute_render)
target_link_libraries(gridroute_render PUBLIC gridroute::gridroute)
