# Sanitizers apply to every target, so that no library goes unchecked.
if(GRIDROUTE_SANITIZE OR GRIDROUTE_BUILD_FUZZERS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(GRIDROUTE_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(GRIDROUTE_SANITIZE OR GRIDROUTE_BUILD_FUZZERS OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(GRIDROUTE_SANITIZED ON)
else()
  set(GRIDROUTE_SANITIZED OFF)
endif()
