# Reports itself skipped without Node.js, `npm ci` or Chromium.
add_test(NAME browser_test
         COMMAND sh -c "command -v node >/dev/null || exit 77; exec node \"$0\" \"$1\""
                 ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js $<TARGET_FILE:gridroute_program>)
set_tests_properties(browser_test PROPERTIES LABELS browser SKIP_RETURN_CODE 77 TIMEOUT 300)
