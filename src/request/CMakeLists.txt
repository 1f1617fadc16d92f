gridroute_add_part(request board.cpp options.cpp request.cpp result.cpp)
target_link_libraries(gridroute_request
  PUBLIC gridroute_core gridroute_formats gridroute_pictures gridroute_problems gridroute_text)
