gridroute_add_test(text_tests SOURCES text_test.cpp LIBRARIES gridroute_text)
