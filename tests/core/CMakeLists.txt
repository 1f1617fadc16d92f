find_package(Threads REQUIRED)

add_library(gridroute_scenarios STATIC extras.cpp reference.cpp scenario.cpp)
gridroute_configure(gridroute_scenarios)
target_include_directories(gridroute_scenarios PRIVATE ${gridroute_SOURCE_DIR}/tests)
target_link_libraries(gridroute_scenarios PUBLIC gridroute_core_internals GTest::gtest)

gridroute_add_test(core_tests
  SOURCES bucket_ring_test.cpp fields_test.cpp grid_test.cpp jump_test.cpp kernels_test.cpp
          laws_test.cpp messages_test.cpp moving_test.cpp planner_test.cpp questions_test.cpp shapes_test.cpp solver_test.cpp
          text_map_test.cpp trips_test.cpp
  LIBRARIES gridroute_scenarios Threads::Threads)
# The longest tests start first.
set_property(TEST core_tests PROPERTY COST 1000)

gridroute_add_test(thread_tests SOURCES threads_test.cpp LIBRARIES gridroute_scenarios Threads::Threads)

add_library(after_windows OBJECT after_windows.cpp)
target_link_libraries(after_windows PRIVATE gridroute::gridroute)

if(TARGET gridroute_heap_meter)
  gridroute_add_test(memory_tests SOURCES memory_test.cpp LIBRARIES gridroute_heap_meter)
endif()
