gridroute_add_test(formats_tests
  SOURCES code_test.cpp images_test.cpp readings_test.cpp text_maps_test.cpp tiled_test.cpp
          values_test.cpp
  LIBRARIES gridroute_formats gridroute_io gridroute_text found::png found::tiff found::z)
