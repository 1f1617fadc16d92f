find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(unity ${CMAKE_UNITY_BUILD})
set(CMAKE_UNITY_BUILD OFF)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS
  src/board.cpp
  src/errors.cpp
  src/fields.cpp
  src/found.cpp
  src/keywords.cpp
  src/module.cpp
  src/planner.cpp
  src/questions.cpp src/relief.cpp
  src/values.cpp)
set_target_properties(_core PROPERTIES UNITY_BUILD "${unity}")
# nanobind's own sources are not the linter's business.
get_target_property(runtime _core LINK_LIBRARIES)
list(FILTER runtime INCLUDE REGEX "^nanobind-static")
set_target_properties(${runtime} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
gridroute_configure(_core)
target_link_libraries(_core PRIVATE gridroute_batch gridroute_request)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION gridroute)
  if(GRIDROUTE_LIBRARIES STREQUAL "all")
    include(${PROJECT_SOURCE_DIR}/cmake/Notices.cmake)
    gridroute_install_notices(${SKBUILD_METADATA_DIR}/licenses/third-party)
  endif()
endif()
