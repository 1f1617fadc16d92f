gridroute_add_part(wasm bridge.cpp)
target_link_libraries(gridroute_wasm PUBLIC gridroute_request)

# NAME.wasm, for engine.js to run, from the libraries that follow. What they lack is imported.
function(gridroute_add_engine name exports)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE ${ARGN})
  # conda-forge's Emscripten links at no level above 1.
  target_link_options(${name} PRIVATE -O1 --profiling-funcs -Wl,--no-demangle
    --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
    -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0
    -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=${exports})
endfunction()

# The rest is built for size, which would make these parts two or three times as slow.
function(gridroute_keep_quick)
  foreach(part IN LISTS ARGN)
    target_compile_options(${part} PRIVATE $<$<PLATFORM_ID:Emscripten>:-Os>)
  endforeach()
endfunction()
gridroute_keep_quick(gridroute)
