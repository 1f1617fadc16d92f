# The founding problems come first.
set(folder ${gridroute_SOURCE_DIR}/problems)
file(GLOB files CONFIGURE_DEPENDS ${folder}/*.toml)
list(SORT files COMPARE NATURAL)
list(PREPEND files ${folder}/boj-1175.toml ${folder}/boj-2206.toml)
list(REMOVE_DUPLICATES files)
gridroute_embed(problems.hpp kProblemFiles ${files})

gridroute_add_part(problems
  answer.cpp
  any_map.cpp
  assessment.cpp
  built_in.cpp
  describe.cpp
  instance.cpp
  lists.cpp
  numbers.cpp
  puzzle.cpp
  read_lists.cpp
  read_puzzles.cpp
  seek.cpp
  setup.cpp
  validate.cpp
  write_input.cpp)
target_link_libraries(gridroute_problems
  PUBLIC gridroute_core gridroute_language
  PRIVATE gridroute_formats gridroute_text)
