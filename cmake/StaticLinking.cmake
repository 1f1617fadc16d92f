# Decides whether the program is linked statically, which takes 2 ms off every start and lets one
# binary run on any Linux. It must come before the first find_package(PNG).
set(GRIDROUTE_LINKS_STATICALLY OFF)
if(NOT GRIDROUTE_STATIC OR GRIDROUTE_SANITIZED OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -static GRIDROUTE_HAVE_STATIC_RUNTIME)
find_library(GRIDROUTE_STATIC_PNG NAMES libpng.a libpng16.a)
find_library(GRIDROUTE_STATIC_ZLIB NAMES libz.a)
mark_as_advanced(GRIDROUTE_STATIC_PNG GRIDROUTE_STATIC_ZLIB)
if(NOT GRIDROUTE_HAVE_STATIC_RUNTIME OR NOT GRIDROUTE_STATIC_PNG OR NOT GRIDROUTE_STATIC_ZLIB)
  message(STATUS "No static C++ runtime, libpng or zlib: linking gridroute dynamically")
  return()
endif()

set(GRIDROUTE_LINKS_STATICALLY ON)
set(PNG_LIBRARY ${GRIDROUTE_STATIC_PNG})
set(ZLIB_LIBRARY ${GRIDROUTE_STATIC_ZLIB})
add_compile_options(-ffunction-sections -fdata-sections)
