find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(
  gridroute_hunt STATIC
  edit.cpp
  excerpt.cpp
  extremes.cpp
  flawed_search.cpp
  hunt.cpp
  judge.cpp
  jury.cpp
  maker.cpp
  mistakes.cpp
  model.cpp
  planted.cpp
  process.cpp
  process_tree.cpp
  program.cpp
  recognise.cpp
  reductions.cpp
  shrink.cpp
  sifter.cpp
  state_graph.cpp
  stream.cpp
  suspicion.cpp
  symptoms.cpp
  test.cpp
  test_files.cpp
  test_set.cpp
  textures.cpp
  tiny_maps.cpp
  traits.cpp
  warden.cpp)
gridroute_configure(gridroute_hunt)
target_link_libraries(gridroute_hunt PUBLIC gridroute_core gridroute_problems
                      PRIVATE gridroute_io fmt::fmt-header-only Threads::Threads)
