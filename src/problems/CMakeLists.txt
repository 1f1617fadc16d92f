add_library(gridroute_problems STATIC
  catalog.cpp
  header.cpp
  instance.cpp
  problem.cpp
  puzzle.cpp
  read_puzzles.cpp
  validate.cpp)
gridroute_configure(gridroute_problems)
target_link_libraries(gridroute_problems PUBLIC gridroute_core PRIVATE gridroute_io)
