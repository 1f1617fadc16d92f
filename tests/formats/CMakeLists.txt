find_package(PNG REQUIRED)
gridroute_add_test(formats_tests
  SOURCES images_test.cpp text_maps_test.cpp values_test.cpp
  LIBRARIES gridroute_formats gridroute_io gridroute_text PNG::PNG)
