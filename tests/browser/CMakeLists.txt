# The packages are installed in the build folder, beside a copy of the tests that imports them.
foreach(file package.json package-lock.json gallery.test.js study.toml)
  configure_file(${file} ${file} COPYONLY)
endforeach()

add_test(NAME browser-packages COMMAND npm ci --prefer-offline --no-audit --no-fund)
add_test(NAME browser COMMAND node --test gallery.test.js)
set_tests_properties(browser-packages PROPERTIES FIXTURES_SETUP browser LABELS browser)
set_tests_properties(browser PROPERTIES FIXTURES_REQUIRED browser LABELS browser
  ENVIRONMENT SCARP=$<TARGET_FILE:scarp>)
