target_sources(gridroute_formats PRIVATE image.cpp libpng.cpp netpbm.cpp pixels.cpp ros.cpp stb.cpp)
target_link_libraries(gridroute_formats PRIVATE found::png found::stb found::yaml-cpp)
