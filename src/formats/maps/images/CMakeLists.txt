target_sources(gridroute_formats PRIVATE
  image.cpp libpng.cpp metadata.cpp netpbm.cpp pixels.cpp ros.cpp shades.cpp stb.cpp tiff.cpp)
target_link_libraries(gridroute_formats PRIVATE found::png found::stb found::tiff found::yaml-cpp)
