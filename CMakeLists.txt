cmake_minimum_required(VERSION 3.25)
project(scarp VERSION 0.1.0 DESCRIPTION "Fractal terrain, path-traced and compared" LANGUAGES CXX)

option(SCARP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SCARP_INSTALL "Add rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(SCARP_SANITIZE "Check addresses and undefined behaviour; with Clang, also build the fuzzers" OFF)
option(SCARP_BENCH "Build the benchmarks, which need libnoise" OFF)
option(SCARP_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(SCARP_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)
include(cmake/rooms.cmake)

add_subdirectory(core)
add_subdirectory(gen)
add_subdirectory(render)
add_subdirectory(reports)
add_subdirectory(cli)

if(SCARP_INSTALL)
  include(cmake/install.cmake)
endif()

if(SCARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
