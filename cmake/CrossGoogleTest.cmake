# The installed GoogleTest is for this machine, so a cross build compiles Debian's sources of it.
if(CMAKE_CROSSCOMPILING AND EXISTS /usr/src/googletest AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
  include(FetchContent)
  set(BUILD_GMOCK OFF CACHE BOOL "Build GoogleMock")
  set(INSTALL_GTEST OFF CACHE BOOL "Install GoogleTest")
  FetchContent_Declare(GTest SOURCE_DIR /usr/src/googletest OVERRIDE_FIND_PACKAGE)
endif()
