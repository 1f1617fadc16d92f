set(sources engine/controls.cpp engine/engine.cpp engine/import.cpp engine/lessons.cpp
            engine/work.cpp)

if(EMSCRIPTEN)
  add_executable(engine ${sources})
  set_target_properties(engine PROPERTIES SUFFIX .cjs)
  # conda-forge's Emscripten links at no level above 1.
  target_link_options(engine PRIVATE -O1 -g0 --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine
    -sENVIRONMENT=worker,node -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=4MB -sEXPORTED_FUNCTIONS=_call,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
else()
  # For the linter.
  add_library(engine STATIC ${sources})
endif()
gridroute_configure(engine)
target_link_libraries(engine PRIVATE gridroute_hunt gridroute_request found::nlohmann)
