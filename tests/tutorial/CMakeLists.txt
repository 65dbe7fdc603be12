# Follows "Adding an algorithm" in docs/architecture.md: its code, as written, joins a copy of the catalogue,
# which the linker takes in place of the library's.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
if(NOT text MATCHES "`terraces.cpp`:\n+```cpp\n([^`]+)```")
  message(FATAL_ERROR "docs/architecture.md no longer has terraces.cpp")
endif()
file(CONFIGURE OUTPUT terraces.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)

set(lists ${PROJECT_BINARY_DIR}/gen)
file(STRINGS ${lists}/algorithms.inc entries)
set(sources ${PROJECT_SOURCE_DIR}/gen/catalogue.cpp ../gen/contract_test.cpp tutorial_test.cpp)
if(NOT "SCARP_ENTRY(terraces)" IN_LIST entries)  # It is, for a reader who has followed the page.
  list(APPEND entries "SCARP_ENTRY(terraces)")
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/terraces.cpp)
endif()
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT algorithms.inc CONTENT "${entries}\n")

add_executable(tutorial_tests ${sources})
scarp_compile_options(tutorial_tests)
target_compile_options(tutorial_tests PRIVATE -Og)
target_compile_definitions(tutorial_tests PRIVATE SCARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(tutorial_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${lists})
target_link_libraries(tutorial_tests PRIVATE scarp::reports GTest::gtest_main)
add_test(NAME tutorial COMMAND tutorial_tests --gtest_filter=Tutorial.*:*/terraces)
