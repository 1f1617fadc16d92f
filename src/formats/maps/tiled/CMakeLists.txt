target_sources(gridroute_formats PRIVATE tiled.cpp tiled_files.cpp)
target_compile_definitions(gridroute_formats PRIVATE ZLIB_CONST)
target_link_libraries(gridroute_formats PRIVATE found::pugixml found::yaml-cpp found::z)
