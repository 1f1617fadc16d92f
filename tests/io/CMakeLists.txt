find_package(PNG REQUIRED)
gridroute_add_test(io_tests
  SOURCES files_test.cpp images_test.cpp text_maps_test.cpp values_test.cpp
  LIBRARIES gridroute_io PNG::PNG)
