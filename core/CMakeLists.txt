scarp_room(core)
target_link_libraries(scarp_core PRIVATE TBB::tbb tomlplusplus::tomlplusplus OpenImageIO::OpenImageIO GDAL::GDAL
  Imath::Imath EXPAT::EXPAT PkgConfig::PANGO PkgConfig::LCMS ${WEBP_MUX_LIBRARY} ${WEBP_LIBRARY}
  nlohmann_json::nlohmann_json Boost::headers ${ARTWORK_LINK_LIBRARIES})
target_include_directories(scarp_core SYSTEM PRIVATE ${WEBP_INCLUDE_DIR})
list(TRANSFORM ARTWORK_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE artwork_includes)
set_source_files_properties(drawing/artwork.cpp PROPERTIES COMPILE_OPTIONS "${artwork_includes}" SKIP_UNITY_BUILD_INCLUSION ON)
scarp_cold_sources(settings/*.cpp provenance.cpp files.cpp paths.cpp stale_files.cpp geo/crs.cpp geo/units.cpp geo/place.cpp
  heights/height_*.cpp heights/side_files.cpp heights/placement.cpp
  rasters/axes.cpp rasters/height_record.cpp rasters/netcdf.cpp rasters/raster.cpp rasters/truncation.cpp)
target_compile_definitions(scarp_core PRIVATE SCARP_VERSION="${PROJECT_VERSION}")
