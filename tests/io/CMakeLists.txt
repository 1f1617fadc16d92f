gridroute_add_test(io_tests SOURCES files_test.cpp LIBRARIES gridroute_io)
