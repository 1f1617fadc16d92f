# The programs that the hunt's tests and benchmark run. Each is started thousands of times, so they
# are optimised and free of sanitizers in every build.
enable_language(C)

add_library(gridroute_subjects INTERFACE)
target_include_directories(gridroute_subjects INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(
  gridroute_subjects INTERFACE GRIDROUTE_SUBJECTS="${CMAKE_CURRENT_BINARY_DIR}"
                               GRIDROUTE_SUBJECT_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")

foreach(source breaks.c delivery.cpp family.cpp unruly.c)
  cmake_path(GET source STEM name)
  add_executable(subject_${name} ${source})
  gridroute_configure(subject_${name})
  set_target_properties(subject_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_options(subject_${name} PRIVATE -O2 -fno-sanitize=all)
  target_link_options(subject_${name} PRIVATE -fno-sanitize=all)
  add_dependencies(gridroute_subjects subject_${name})
endforeach()
