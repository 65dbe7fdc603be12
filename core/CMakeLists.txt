scarp_room(core)
target_link_libraries(scarp_core PRIVATE TBB::tbb tomlplusplus::tomlplusplus OpenImageIO::OpenImageIO GDAL::GDAL)
