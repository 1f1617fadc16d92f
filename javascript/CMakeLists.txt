add_library(package_parts STATIC engine/engine.cpp engine/grids.cpp engine/judge.cpp
                                 engine/query.cpp engine/questions.cpp)
gridroute_configure(package_parts)
target_link_libraries(package_parts PUBLIC gridroute_wasm gridroute_batch)
if(NOT EMSCRIPTEN)
  return()
endif()

# The two smaller links show pack.js what only `answer` needs, and what only rule files need.
gridroute_add_engine(package _call,_answer package_parts)
gridroute_add_engine(without_judge _call package_parts)
set(parts package_parts gridroute_wasm gridroute_batch gridroute_request gridroute_problems
          gridroute_formats gridroute_text gridroute)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>")
gridroute_add_engine(without_rules _call ${parts})
add_dependencies(without_rules without_judge)
add_dependencies(package without_rules)
