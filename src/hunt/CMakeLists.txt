# These need nothing of the system, and are all that the playground takes.
gridroute_add_part(hunt
  answers.cpp
  generate/edit.cpp
  generate/maker.cpp
  generate/planted.cpp
  generate/textures.cpp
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

set(embedded "")
foreach(name call.cjs call.hpp call.py GridrouteCall.java Pair.java)
  file(READ compile/callers/${name} text)
  string(APPEND embedded "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS compile/callers/${name})
endforeach()
configure_file(compile/caller_text.cpp.in caller_text.cpp @ONLY)

target_sources(gridroute_hunt PRIVATE
  diagnose/recognise.cpp
  diagnose/symptoms.cpp
  excerpt.cpp
  generate/extremes.cpp
  generate/safe_side.cpp
  generate/sifter.cpp
  generate/stream.cpp
  hunt.cpp
  compile/build.cpp
  compile/function.cpp
  compile/java.cpp
  judge/judge.cpp
  judge/jury.cpp
  judge/picker.cpp
  process/process.cpp
  process/process_tree.cpp
  judge/program.cpp
  judge/reference.cpp
  compile/source.cpp
  process/temporary_folder.cpp
  compile/tool.cpp
  process/supervisor.cpp
  sets/catches.cpp
  sets/kattis.cpp
  sets/test_files.cpp
  sets/test_set.cpp
  shrink/shrink.cpp
  shrink/suspicion.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/caller_text.cpp)
target_link_libraries(gridroute_hunt PUBLIC gridroute_io PRIVATE found::fmt Threads::Threads)
