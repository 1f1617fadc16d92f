add_library(gridroute STATIC
  cpu/isa.cpp
  grid/error.cpp
  grid/grid.cpp
  grid/legend.cpp
  grid/resolve_trip.cpp
  grid/scan.cpp
  grid/text_map.cpp
  rules/check.cpp
  rules/cost_text.cpp
  rules/validate.cpp
  rules/walker.cpp
  search/breaks/corridors.cpp
  search/breaks/detour_levels.cpp
  search/breaks/detour_trail.cpp
  search/choice.cpp
  search/estimate.cpp
  search/explain_no_route.cpp
  search/general/general.cpp
  search/general/mode_search.cpp
  search/general/mode_table.cpp
  search/jump/jump_points.cpp
  search/memory.cpp
  search/query.cpp
  search/reach.cpp
  search/reference.cpp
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
  $<BUILD_INTERFACE:${gridroute_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(gridroute PUBLIC cxx_std_20)
target_compile_definitions(gridroute PRIVATE GRIDROUTE_VERSION="${gridroute_VERSION}")
# A fused multiply-add rounds differently, which would change octile routes between processors.
target_compile_options(gridroute PRIVATE -ffp-contract=off)
# Games and language bindings link the library into shared objects.
set_target_properties(gridroute PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden)
