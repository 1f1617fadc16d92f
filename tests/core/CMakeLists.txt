gridroute_add_test(core_tests SOURCES
  kernels_test.cpp
  scenario.cpp)
