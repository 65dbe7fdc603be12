scarp_room(core)
target_link_libraries(scarp_core PRIVATE TBB::tbb tomlplusplus::tomlplusplus OpenImageIO::OpenImageIO GDAL::GDAL
  Imath::Imath EXPAT::EXPAT PkgConfig::PANGO PkgConfig::LCMS ${WEBP_MUX_LIBRARY} ${WEBP_LIBRARY}
  nlohmann_json::nlohmann_json Boost::headers)
target_include_directories(scarp_core SYSTEM PRIVATE ${WEBP_INCLUDE_DIR})
scarp_cold_sources(settings/*.cpp provenance.cpp files.cpp paths.cpp stale_files.cpp geo/crs.cpp geo/units.cpp geo/place.cpp
  heights/height_*.cpp heights/side_files.cpp heights/placement.cpp
  rasters/axes.cpp rasters/height_record.cpp rasters/netcdf.cpp rasters/raster.cpp rasters/truncation.cpp)
set_source_files_properties(provenance.cpp PROPERTIES COMPILE_DEFINITIONS SCARP_VERSION="${PROJECT_VERSION}")
