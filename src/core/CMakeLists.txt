include(GNUInstallDirs)

add_library(gridroute STATIC
  cpu/isa.cpp
  grid/cost_plane.cpp
  grid/fill_costs.cpp
  grid/grid.cpp
  grid/grid_data.cpp
  grid/history.cpp
  grid/legend.cpp
  grid/passages.cpp
  grid/relief.cpp
  grid/resolve_trip.cpp
  grid/scan.cpp
  grid/text_map.cpp
  messages/error.cpp
  messages/message.cpp
  messages/options.cpp
  planner/dead_ends.cpp
  planner/islands.cpp
  planner/knowledge.cpp
  planner/landmark_bound.cpp
  planner/landmark_repair.cpp
  planner/landmarks.cpp
  planner/planner.cpp
  planner/search.cpp
  rules/costs.cpp
  rules/footing.cpp
  rules/replay.cpp
  rules/reservations.cpp
  rules/timetable.cpp
  rules/validate.cpp
  rules/walk.cpp
  search/breaks/corridors.cpp
  search/breaks/detour_levels.cpp
  search/breaks/detour_trail.cpp
  search/breaks/fewest_walls.cpp
  search/choice.cpp
  search/declared.cpp
  search/flat/flat_search.cpp
  search/flat/flat_table.cpp
  search/footprint.cpp
  search/jump/blocks.cpp
  search/jump/jump_points.cpp
  search/loosen.cpp
  search/memory.cpp
  search/query.cpp
  search/questions/best_cells.cpp
  search/questions/bottleneck.cpp
  search/questions/corridor_field.cpp
  search/questions/explain_no_route.cpp
  search/questions/field.cpp
  search/questions/field_reading.cpp
  search/questions/survey.cpp
  search/questions/together.cpp
  search/questions/tradeoff.cpp
  search/reach.cpp
  search/run_query.cpp
  search/runs/whole_runs.cpp
  search/scalar/regions.cpp
  search/scalar/state_search.cpp
  search/solver.cpp
  search/table/backward.cpp
  search/table/guide.cpp
  search/table/heuristic.cpp
  search/table/general.cpp
  search/table/rule_table.cpp
  search/table/cell_rules.cpp
  search/tiles/relaxer.cpp
  search/tiles/descent.cpp
  search/tiles/tile_cells.cpp
  search/tiles/mend.cpp
  search/tiles/prices.cpp
  search/tiles/program.cpp
  search/tiles/read_field.cpp
  search/tiles/read_legs.cpp
  search/tiles/tile_search.cpp
  search/tour/join_legs.cpp
  search/tour/leg_graph.cpp
  search/tour/needed_keys.cpp
  search/tour/pair_legs.cpp
  search/tour/tour_bound.cpp
  search/wavefront/stops.cpp
  search/wavefront/wavefront.cpp
  search/workspace.cpp)
add_library(gridroute::gridroute ALIAS gridroute)
gridroute_configure(gridroute)
target_include_directories(gridroute PUBLIC
  $<BUILD_INTERFACE:${gridroute_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . interface)
target_compile_features(gridroute PUBLIC cxx_std_20)
# For `Search`. Before glibc 2.34, threads were a library of their own.
target_link_options(gridroute INTERFACE $<$<PLATFORM_ID:Linux,FreeBSD>:-pthread>)
target_compile_definitions(gridroute PRIVATE GRIDROUTE_VERSION="${gridroute_VERSION}"
                           $<$<BOOL:${GRIDROUTE_SANITIZED}>:GRIDROUTE_SANITIZED>)
# A fused multiply-add rounds differently, which would change octile routes between processors.
target_compile_options(gridroute PRIVATE -ffp-contract=off)
# Vectors pass only between functions that are always inlined, so no calling convention is at stake.
target_compile_options(gridroute PRIVATE -Wno-psabi)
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
