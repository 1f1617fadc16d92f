add_library(playground_parts STATIC engine/controls.cpp engine/engine.cpp engine/import.cpp
                                    engine/lessons.cpp engine/work.cpp)
gridroute_configure(playground_parts)
target_link_libraries(playground_parts PRIVATE gridroute_wasm gridroute_hunt found::nlohmann)
if(EMSCRIPTEN)
  gridroute_add_engine(playground _call playground_parts)
endif()
gridroute_keep_quick(gridroute_hunt gridroute_pictures)
