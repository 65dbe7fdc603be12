find_package(GTest REQUIRED)

# One program a room, not one CTest entry a case: loading the image libraries takes a quarter second.
foreach(room core gen render reports)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${room}/*.cpp)
  if(sources)
    add_executable(${room}_tests ${sources})
    scarp_compile_options(${room}_tests)
    # The work is in the libraries; light optimisation here halves the build.
    target_compile_options(${room}_tests PRIVATE -Og)
    target_link_libraries(${room}_tests PRIVATE scarp::${room} GTest::gtest_main)
    add_test(NAME ${room} COMMAND ${room}_tests)
  endif()
endforeach()
target_link_libraries(core_tests PRIVATE GDAL::GDAL)
add_subdirectory(browser)
