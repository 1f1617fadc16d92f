target_sources(gridroute_formats PRIVATE tiled.cpp)
gridroute_add_optional(gridroute_formats NEEDS nlohmann
                       SOURCES document.cpp layers.cpp objects.cpp tilesets.cpp)
gridroute_add_optional(gridroute_formats NEEDS nlohmann pugixml SOURCES xml.cpp)
gridroute_add_optional(gridroute_formats NEEDS nlohmann yaml-cpp SOURCES base64.cpp)
gridroute_add_optional(gridroute_formats NEEDS nlohmann z SOURCES inflate.cpp)
target_compile_definitions(gridroute_formats PRIVATE ZLIB_CONST)
