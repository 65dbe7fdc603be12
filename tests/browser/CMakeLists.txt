# The packages are installed in the build folder, beside a copy of the tests that imports them.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.js *.json *.toml *.csv)
foreach(file ${files})
  configure_file(${file} ${file} COPYONLY)
endforeach()

add_test(NAME browser-packages COMMAND npm ci --prefer-offline --no-audit --no-fund)
add_test(NAME browser-gallery COMMAND scarp gallery study.toml -o site --quality draft --quiet)
set_tests_properties(browser-packages browser-gallery PROPERTIES FIXTURES_SETUP browser LABELS browser)

foreach(browser chromium firefox)
  add_test(NAME browser-${browser} COMMAND node --test gallery.test.js)
  set_tests_properties(browser-${browser} PROPERTIES FIXTURES_REQUIRED browser LABELS browser
    ENVIRONMENT "SCARP=$<TARGET_FILE:scarp>;SCARP_BROWSER=${browser}")
endforeach()

add_test(NAME browser-preview COMMAND node --test preview.test.js)
set_tests_properties(browser-preview PROPERTIES FIXTURES_REQUIRED browser LABELS browser
  ENVIRONMENT "SCARP=$<TARGET_FILE:scarp>;SCARP_BROWSER=chromium")

add_test(NAME eslint WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND ${CMAKE_CURRENT_BINARY_DIR}/node_modules/.bin/eslint --max-warnings 0
          --config ${CMAKE_CURRENT_BINARY_DIR}/eslint.config.js reports/templates tests/browser)
set_tests_properties(eslint PROPERTIES DEPENDS browser-packages FIXTURES_REQUIRED browser LABELS browser)
