find_package(GTest REQUIRED)

# One program a room, not one CTest entry a case: loading the image libraries takes a quarter second.
function(scarp_tests room)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${room}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${room}_tests ${sources})
  scarp_compile_options(${room}_tests)
  scarp_join_sources(${room}_tests)
  # The work is in the libraries; light optimisation here halves the build.
  target_compile_options(${room}_tests PRIVATE -Og)
  target_link_libraries(${room}_tests PRIVATE ${ARGN} GTest::gtest_main)
  add_test(NAME ${room} COMMAND ${room}_tests)
endfunction()

scarp_tests(core scarp::core GDAL::GDAL TBB::tbb ${WEBP_LIBRARY})
scarp_tests(gen scarp::gen)
target_compile_definitions(gen_tests PRIVATE SCARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
scarp_tests(render scarp::render Imath::Imath TBB::tbb GDAL::GDAL)
scarp_tests(plugins scarp::render Imath::Imath)
scarp_tests(reports scarp::reports)
scarp_tests(cli scarp::reports nlohmann_json::nlohmann_json)
add_dependencies(cli_tests scarp)
target_compile_definitions(cli_tests PRIVATE
  SCARP_BUILD_DIR="${PROJECT_BINARY_DIR}" SCARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(tutorial)
add_subdirectory(browser)
add_subdirectory(fuzz)
if(SCARP_PYTHON)
  add_test(NAME python COMMAND ${SCARP_PYTHON_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SCARP=$<TARGET_FILE:scarp>;PYTHONDONTWRITEBYTECODE=1")
endif()
if(SCARP_BENCH)
  add_subdirectory(bench)
endif()

# The search that found the rules in scenes/bases/found; docs/bases.md has its results.
add_executable(find_base search/find_base.cpp search/family.cpp search/isotropy.cpp)
scarp_compile_options(find_base)
target_link_libraries(find_base PRIVATE scarp::gen)

# Compiled here for the warnings and clang-tidy; the package test builds it as a user would.
add_library(example OBJECT ../docs/example/island.cpp)
scarp_compile_options(example)
if(SCARP_INSTALL AND NOT SCARP_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/package -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR}
    "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}" -P ${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake)
endif()

if(SCARP_SANITIZE)
  set_tests_properties(core render reports cli PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
endif()
