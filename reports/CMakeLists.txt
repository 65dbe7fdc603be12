scarp_room(reports)
target_link_libraries(scarp_reports PUBLIC scarp::render PRIVATE PkgConfig::PANGO nlohmann_json::nlohmann_json Boost::headers)
# Debian's is a shared library that only pkg-config knows of. No public header leads to the preview, so a user of
# the installed libraries needs neither kind.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(HTTPLIB REQUIRED QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()
target_link_libraries(scarp_reports INTERFACE $<BUILD_INTERFACE:$<LINK_ONLY:httplib::httplib>>)
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
  set_property(SOURCE preview/server.cpp PROPERTY ${property} $<TARGET_PROPERTY:httplib::httplib,INTERFACE_${property}>)
endforeach()
# The heavy work is in the other rooms; light optimisation here shortens the build.
target_compile_options(scarp_reports PRIVATE $<$<CONFIG:Release>:-O1>)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB files CONFIGURE_DEPENDS templates/* ${root}/scenes/*.toml)
file(GLOB_RECURSE renderer CONFIGURE_DEPENDS ${root}/core/*.?pp ${root}/gen/*.?pp ${root}/render/*.?pp
  build/*.?pp pages/picture_files.?pp)
file(GLOB_RECURSE lessons CONFIGURE_DEPENDS *.?pp)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DFILES=${files}" "-DRENDERER=${renderer}" "-DLESSONS=${lessons}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${files} ${renderer} ${lessons}
  COMMENT "Embedding templates and scenes"
  VERBATIM)
target_sources(scarp_reports PRIVATE ${embedded})
