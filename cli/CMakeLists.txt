# Each is NAME_command() in NAME.cpp, in the order of the help.
set(declarations "")
set(calls "")
foreach(name gallery plate render generate creases measure convert reproduce list manual)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp)
    string(APPEND declarations "Command ${name}_command();\n")
    string(APPEND calls "${name}_command(), ")
  endif()
endforeach()
file(CONFIGURE OUTPUT commands.cpp CONTENT [[
#include "scarp/cli/command.hpp"
namespace scarp::cli {
@declarations@
std::vector<Command> all_commands() { return {@calls@}; }
}
]] @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(scarp ${sources} ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp)
scarp_compile_options(scarp)
set_target_properties(scarp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The work is in the libraries; light optimisation here shortens the build.
target_compile_options(scarp PRIVATE -O1)
target_link_libraries(scarp PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
foreach(room reports render gen core)
  if(TARGET scarp::${room})
    target_link_libraries(scarp PRIVATE scarp::${room})
  endif()
endforeach()

string(JOIN "\\n" libraries "Embree ${embree_VERSION}" "OpenImageIO ${OpenImageIO_VERSION}" "oneTBB ${TBB_VERSION}"
  "Boost.Program_options ${Boost_VERSION}" "GDAL ${GDAL_VERSION}" "PROJ ${PROJ_VERSION}" "Highway ${hwy_VERSION}"
  "Eigen ${Eigen3_VERSION}" "toml++ ${tomlplusplus_VERSION}" "fmt ${fmt_VERSION}"
  "nlohmann JSON ${nlohmann_json_VERSION}")
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "SCARP_LIBRARIES=\"${libraries}\"")
