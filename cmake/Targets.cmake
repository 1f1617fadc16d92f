# Warnings for one of the project's own targets.
function(gridroute_configure target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${GRIDROUTE_WERROR}>:-Werror>)
  # At -O3, GCC 12 raises these falsely inside std::variant and std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-restrict)
  endif()
endfunction()

# The library gridroute_<name>, from sources in the current folder. Its headers are "<name>/...".
# They are found through a link to this folder alone, never through src/, so a target sees a part
# only by linking it.
function(gridroute_add_part name)
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  add_library(gridroute_${name} STATIC ${ARGN})
  gridroute_configure(gridroute_${name})
  target_include_directories(gridroute_${name} PUBLIC ${headers})
  # The same objects serve the program, Python's module and a user's shared library.
  set_target_properties(gridroute_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden)
endfunction()

# Joins files into a variable. After an edit to one of them, the next build reads them again.
function(gridroute_read variable)
  set(joined "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND joined "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

# Gives the current part "embedded/HEADER", in which ARRAY has the name and the text of each file.
function(gridroute_embed header array)
  set(rows "")
  foreach(file IN LISTS ARGN)
    gridroute_read(text ${file})
    cmake_path(GET file FILENAME name)
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT include/embedded/${header} @ONLY CONTENT "#pragma once
#include <string_view>
#include <utility>
inline constexpr std::pair<std::string_view, std::string_view> @array@[] = {\n@rows@};\n")
endfunction()
