target_sources(gridroute_formats PRIVATE document.cpp layers.cpp objects.cpp tiled.cpp tilesets.cpp)
target_compile_definitions(gridroute_formats PRIVATE ZLIB_CONST)
target_link_libraries(gridroute_formats PRIVATE found::pugixml found::yaml-cpp found::z)
