# Assembles the package in python/scarp of the build folder.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h HINTS ${Python_SITELIB}/pybind11/include REQUIRED)
set(SCARP_PYTHON_EXECUTABLE ${Python_EXECUTABLE} CACHE INTERNAL "The interpreter that the module is for")
set(package ${CMAKE_CURRENT_BINARY_DIR}/scarp)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(scarp_native MODULE WITH_SOABI ${sources})
scarp_compile_options(scarp_native)
set_target_properties(scarp_native PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
target_include_directories(scarp_native SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
# The work is in the libraries; light optimisation here shortens the build.
target_compile_options(scarp_native PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(scarp_native PRIVATE scarp::reports Imath::Imath)
target_link_options(scarp_native PRIVATE LINKER:--exclude-libs,ALL)
scarp_join_sources(scarp_native)

file(GLOB files CONFIGURE_DEPENDS scarp/*.py scarp/*.pyi scarp/py.typed)
add_custom_command(OUTPUT ${package}/__init__.pyi
  COMMAND ${CMAKE_COMMAND} -E copy ${files} ${package}
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/stubs.py ${package}
  DEPENDS scarp_native ${files} packaging/stubs.py
  COMMENT "Writing the Python module's stubs"
  VERBATIM)
add_custom_target(scarp_python ALL DEPENDS ${package}/__init__.pyi)
