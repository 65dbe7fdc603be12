cmake_minimum_required(VERSION 3.25)
project(scarp VERSION 0.1.0 DESCRIPTION "Fractal terrain, path-traced and compared" LANGUAGES CXX)

option(SCARP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SCARP_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/rooms.cmake)

file(GLOB room_lists CONFIGURE_DEPENDS core/CMakeLists.txt gen/CMakeLists.txt render/CMakeLists.txt reports/CMakeLists.txt)
foreach(room core gen render reports cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${room}/CMakeLists.txt)
    add_subdirectory(${room})
  endif()
endforeach()

if(SCARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
