gridroute_add_part(problems
  assessment.cpp
  catalog.cpp
  header.cpp
  instance.cpp
  problem.cpp
  puzzle.cpp
  read_puzzles.cpp
  validate.cpp)
target_link_libraries(gridroute_problems
  PUBLIC gridroute_core
  PRIVATE gridroute_formats gridroute_text)
