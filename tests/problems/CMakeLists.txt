gridroute_add_test(problems_tests
  SOURCES answers_test.cpp validate_test.cpp
  LIBRARIES gridroute_problems gridroute_io gridroute_text)
