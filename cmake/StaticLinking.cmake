# Decides whether the program is linked statically, which takes 2 ms off every start and lets one
# binary run on any Linux. It must come before Libraries.cmake.
set(GRIDROUTE_LINKS_STATICALLY OFF)
if(NOT GRIDROUTE_STATIC OR GRIDROUTE_SANITIZED OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -static GRIDROUTE_HAVE_STATIC_RUNTIME)
set(tiff_codecs deflate jpeg Lerc lzma webp zstd)
foreach(name IN ITEMS png z pugixml stb tiff yaml-cpp ${tiff_codecs})
  find_library(GRIDROUTE_STATIC_${name} lib${name}.a)
  mark_as_advanced(GRIDROUTE_STATIC_${name})
  if(NOT GRIDROUTE_HAVE_STATIC_RUNTIME OR NOT GRIDROUTE_STATIC_${name})
    message(STATUS "No static C++ runtime or lib${name}.a: linking gridroute dynamically")
    return()
  endif()
endforeach()

set(GRIDROUTE_LINKS_STATICALLY ON)
add_compile_options(-ffunction-sections -fdata-sections)

# An archive, unlike a shared library, does not say what it needs.
add_library(no_jbig STATIC cmake/no_jbig.cpp)
set(GRIDROUTE_TIFF_NEEDS no_jbig found::z)
# Only newer versions of libwebp have this part.
find_library(GRIDROUTE_STATIC_sharpyuv libsharpyuv.a)
mark_as_advanced(GRIDROUTE_STATIC_sharpyuv)
foreach(name IN ITEMS ${tiff_codecs} sharpyuv)
  if(GRIDROUTE_STATIC_${name})
    list(APPEND GRIDROUTE_TIFF_NEEDS ${GRIDROUTE_STATIC_${name}})
  endif()
endforeach()
