cmake_minimum_required(VERSION 3.25)
project(island LANGUAGES CXX)

find_package(scarp 0.1 REQUIRED)
add_executable(island island.cpp)
target_link_libraries(island PRIVATE scarp::render)
