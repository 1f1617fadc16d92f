find_package(PNG REQUIRED)
gridroute_add_test(render_test
  SOURCES geometry_test.cpp picture_test.cpp terminal_test.cpp
  LIBRARIES gridroute_render PNG::PNG)

add_subdirectory(../browser ../browser)
