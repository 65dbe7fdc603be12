find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(scarp ${sources})
scarp_compile_options(scarp)
scarp_precompile(scarp)
set_target_properties(scarp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
# The work is in the libraries; light optimisation here shortens the build.
target_compile_options(scarp PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(scarp PRIVATE scarp::reports Boost::program_options nlohmann_json::nlohmann_json)

string(JOIN "\\n" libraries "Embree ${embree_VERSION}" "OpenImageIO ${OpenImageIO_VERSION}" "oneTBB ${TBB_VERSION}"
  "Boost.Program_options ${Boost_VERSION}" "GDAL ${GDAL_VERSION}" "PROJ ${PROJ_VERSION}" "Highway ${hwy_VERSION}"
  "toml++ ${tomlplusplus_VERSION}" "fmt ${fmt_VERSION}"
  "nlohmann JSON ${nlohmann_json_VERSION}")
target_compile_definitions(scarp PRIVATE "SCARP_LIBRARIES=\"${libraries}\"")

scarp_join_sources(scarp)

# The program writes its own man page and completions.
set(pages man bash zsh)
foreach(page ${pages})
  set(file ${PROJECT_BINARY_DIR}/manual/${page})
  add_custom_command(OUTPUT ${file} COMMAND scarp manual ${page} -o ${file} DEPENDS scarp VERBATIM)
endforeach()
list(TRANSFORM pages PREPEND ${PROJECT_BINARY_DIR}/manual/)
add_custom_target(scarp_manual ALL DEPENDS ${pages})
