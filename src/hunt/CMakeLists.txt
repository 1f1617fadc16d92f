# These need nothing of the system, and are all that the playground takes.
gridroute_add_part(hunt
  answers.cpp
  deadline.cpp
  generate/edit.cpp
  generate/lists.cpp
  generate/maker.cpp
  generate/planted.cpp
  generate/textures.cpp
  generate/tidy.cpp
  generate/tiny_maps.cpp
  model/flawed_search.cpp
  model/mistakes.cpp
  model/model.cpp
  model/state_graph.cpp
  model/strategy.cpp
  model/suspects.cpp
  model/traits.cpp
  shrink/reductions.cpp
  test.cpp)
target_link_libraries(gridroute_hunt PUBLIC gridroute_core gridroute_problems PRIVATE gridroute_text)
if(NOT GRIDROUTE_BUILD_PROGRAM)
  return()
endif()

find_package(Threads REQUIRED)

file(GLOB callers compile/callers/*)
gridroute_embed(callers.hpp kCallers ${callers})

target_sources(gridroute_hunt PRIVATE
  compile/build.cpp
  compile/function.cpp
  compile/java.cpp
  compile/rust.cpp
  compile/source.cpp
  compile/tool.cpp
  diagnose/contrast.cpp
  diagnose/experiments.cpp
  diagnose/facts.cpp
  diagnose/recognise.cpp
  diagnose/symptoms.cpp
  excerpt.cpp
  generate/extremes.cpp
  generate/safe_side.cpp
  generate/sifter.cpp
  generate/stream.cpp
  folders.cpp
  hunt.cpp
  judge/judge.cpp
  judge/jury.cpp
  judge/picker.cpp
  judge/program.cpp
  judge/reference.cpp
  judge/room.cpp
  process/process.cpp
  process/process_tree.cpp
  process/supervisor.cpp
  process/temporary_folder.cpp
  sets/catches.cpp
  sets/kattis.cpp
  sets/test_files.cpp
  sets/test_set.cpp
  shrink/shrink.cpp
  shrink/suspicion.cpp)
target_link_libraries(gridroute_hunt PUBLIC gridroute_io PRIVATE found::fmt Threads::Threads)
