# Follows "Adding an algorithm" in docs/architecture.md: its code, as written, joins a copy of the catalogue,
# which the linker takes in place of the library's.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
if(NOT text MATCHES "`terraces.cpp`:\n+```cpp\n([^`]+)```")
  message(FATAL_ERROR "docs/architecture.md no longer has terraces.cpp")
endif()
file(CONFIGURE OUTPUT terraces.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)

set(sources ${PROJECT_SOURCE_DIR}/gen/catalogue.cpp ../gen/contract_test.cpp tutorial_test.cpp)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/gen/algorithms/terraces.cpp)  # It does, for a reader who has followed the page.
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/terraces.cpp)
endif()

add_executable(tutorial_tests ${sources})
scarp_compile_options(tutorial_tests)
target_compile_options(tutorial_tests PRIVATE -Og)
target_compile_definitions(tutorial_tests PRIVATE SCARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
scarp_list_entries(tutorial_tests algorithms AlgorithmEntry ${PROJECT_SOURCE_DIR}/gen/algorithms "terraces()")
target_include_directories(tutorial_tests PRIVATE ${PROJECT_BINARY_DIR}/gen)
target_link_libraries(tutorial_tests PRIVATE scarp::reports GTest::gtest_main)
add_test(NAME tutorial COMMAND tutorial_tests --gtest_filter=Tutorial.*:*/terraces)
