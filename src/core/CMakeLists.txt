include(GNUInstallDirs)

add_library(gridroute STATIC
  cpu/isa.cpp
  grid/error.cpp
  grid/grid.cpp
  grid/legend.cpp
  grid/resolve_trip.cpp
  grid/scan.cpp
  grid/text_map.cpp
  rules/costs.cpp
  rules/replay.cpp
  rules/validate.cpp
  rules/walk.cpp
  search/breaks/corridors.cpp
  search/breaks/detour_levels.cpp
  search/breaks/detour_trail.cpp
  search/choice.cpp
  search/estimate.cpp
  search/explain_no_route.cpp
  search/general/general.cpp
  search/general/mode_search.cpp
  search/general/mode_table.cpp
  search/jump/blocks.cpp
  search/jump/jump_points.cpp
  search/memory.cpp
  search/query.cpp
  search/reach.cpp
  search/run_query.cpp
  search/solver.cpp
  search/survey.cpp
  search/tour/join_legs.cpp
  search/tour/pair_legs.cpp
  search/tradeoff.cpp
  search/wavefront/errands.cpp
  search/wavefront/wavefront.cpp
  search/whole_runs.cpp)
add_library(gridroute::gridroute ALIAS gridroute)
gridroute_configure(gridroute)
target_include_directories(gridroute PUBLIC
  $<BUILD_INTERFACE:${gridroute_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . interface)
target_compile_features(gridroute PUBLIC cxx_std_20)
target_compile_definitions(gridroute PRIVATE GRIDROUTE_VERSION="${gridroute_VERSION}")
# A fused multiply-add rounds differently, which would change octile routes between processors.
target_compile_options(gridroute PRIVATE -ffp-contract=off)
# Games and language bindings link the library into shared objects.
set_target_properties(gridroute PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden)

# What the project's other parts may use of the core, besides the public headers.
add_library(gridroute_core INTERFACE)
target_include_directories(gridroute_core INTERFACE interface)
target_link_libraries(gridroute_core INTERFACE gridroute)

# The core's own headers, for the tests and benchmarks of single kernels.
add_library(gridroute_core_internals INTERFACE)
target_include_directories(gridroute_core_internals INTERFACE .)
target_link_libraries(gridroute_core_internals INTERFACE gridroute_core)
