# After an edit or a new file, the next build embeds them again. The founding problems come first.
set(folder ${gridroute_SOURCE_DIR}/problems)
file(GLOB names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.toml)
list(SORT names COMPARE NATURAL)
list(PREPEND names boj-1175.toml boj-2206.toml)
list(REMOVE_DUPLICATES names)
set(embedded "")
foreach(name IN LISTS names)
  file(READ ${folder}/${name} text)
  cmake_path(GET name STEM id)
  string(APPEND embedded "{\"${id}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
endforeach()
configure_file(built_in_files.cpp.in built_in_files.cpp @ONLY)

gridroute_add_part(problems
  answer.cpp
  any_map.cpp
  assessment.cpp
  built_in.cpp
  describe.cpp
  instance.cpp
  numbers.cpp
  puzzle.cpp
  read_puzzles.cpp
  setup.cpp
  validate.cpp
  write_input.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
target_link_libraries(gridroute_problems
  PUBLIC gridroute_core gridroute_language
  PRIVATE gridroute_formats gridroute_text)
