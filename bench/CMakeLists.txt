include(CheckCXXCompilerFlag)

# The rivals get every advantage: they are built for the very processor that runs them.
check_cxx_compiler_flag(-march=native GRIDROUTE_HAS_MARCH_NATIVE)
set(rival_flags -O3 $<$<BOOL:${GRIDROUTE_HAS_MARCH_NATIVE}>:-march=native>)

add_executable(yardstick yardstick/main.cpp)
gridroute_configure(yardstick)
target_compile_options(yardstick PRIVATE ${rival_flags})
target_link_options(yardstick PRIVATE $<$<PLATFORM_ID:Linux>:-static>)
set_target_properties(yardstick PROPERTIES OUTPUT_NAME yardstick-program)

add_executable(peak_memory peak_memory.cpp)
gridroute_configure(peak_memory)

add_library(gridroute_rivals STATIC rivals/dijkstra.cpp rivals/mixes.cpp
  rivals/safe_intervals.cpp rivals/yardstick.cpp)
gridroute_configure(gridroute_rivals)
target_compile_options(gridroute_rivals PRIVATE ${rival_flags})
target_include_directories(gridroute_rivals PUBLIC .)
target_link_libraries(gridroute_rivals PUBLIC gridroute::gridroute)

find_path(GRIDROUTE_BOOST_GRAPH boost/graph/astar_search.hpp)
if(GRIDROUTE_BOOST_GRAPH)
  target_sources(gridroute_rivals PRIVATE rivals/boost_graph.cpp)
  target_include_directories(gridroute_rivals SYSTEM PRIVATE ${GRIDROUTE_BOOST_GRAPH})
  target_compile_definitions(gridroute_rivals PUBLIC GRIDROUTE_BENCH_BOOST
                             PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
endif()

find_path(GRIDROUTE_TCOD_HEADERS libtcod/path.h)
find_library(GRIDROUTE_TCOD_LIBRARY tcod)
if(GRIDROUTE_TCOD_HEADERS AND GRIDROUTE_TCOD_LIBRARY)
  target_sources(gridroute_rivals PRIVATE rivals/tcod.cpp)
  target_include_directories(gridroute_rivals SYSTEM PRIVATE ${GRIDROUTE_TCOD_HEADERS})
  target_link_libraries(gridroute_rivals PRIVATE ${GRIDROUTE_TCOD_LIBRARY})
  target_compile_definitions(gridroute_rivals PUBLIC GRIDROUTE_BENCH_TCOD)
endif()

add_executable(gridroute_bench
  chart.cpp
  cliffs.cpp
  comparison.cpp
  generated_maps.cpp
  judge_problems.cpp
  large_values.cpp
  loaded_maps.cpp
  main.cpp
  mixes.cpp
  planner.cpp
  process.cpp
  questions.cpp
  race.cpp
  slopes.cpp
  specialists.cpp
  table.cpp
  threads.cpp
  walkers.cpp whole_programs.cpp)
gridroute_configure(gridroute_bench)
target_link_libraries(gridroute_bench PRIVATE gridroute_core_internals gridroute_rivals
                                              gridroute_formats gridroute_hunt gridroute_io
                                              gridroute_heap_meter)
target_compile_definitions(gridroute_bench PRIVATE
  GRIDROUTE_PROGRAM="$<TARGET_FILE:gridroute_program>"
  GRIDROUTE_YARDSTICK="$<TARGET_FILE:yardstick>"
  GRIDROUTE_PEAK_MEMORY="$<TARGET_FILE:peak_memory>")

add_custom_target(bench
  COMMAND gridroute_bench --shared "${GRIDROUTE_SHARED_DIR}/"
          --chart ${gridroute_BINARY_DIR}/speed.svg
  DEPENDS gridroute_program yardstick peak_memory
  USES_TERMINAL VERBATIM)

add_subdirectory(hunt)
