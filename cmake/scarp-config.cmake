# Defines scarp::core, scarp::gen, scarp::render and scarp::reports. Each brings those before it.
# The libraries are static, so a program that links them links their dependencies too.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/scarp-targets.cmake)
