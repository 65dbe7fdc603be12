scarp_room(core)
target_link_libraries(scarp_core PRIVATE TBB::tbb tomlplusplus::tomlplusplus OpenImageIO::OpenImageIO GDAL::GDAL)
set_source_files_properties(provenance.cpp PROPERTIES COMPILE_DEFINITIONS SCARP_VERSION="${PROJECT_VERSION}")
