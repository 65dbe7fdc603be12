scarp_room(render <Imath/ImathVec.h>)
target_link_libraries(scarp_render PUBLIC scarp::gen PRIVATE GDAL::GDAL embree TBB::tbb hwy::hwy Imath::Imath ${PROJ_LIBRARY})
target_include_directories(scarp_render SYSTEM PRIVATE ${PROJ_INCLUDE_DIR})
scarp_cold_sources(scene/*.cpp jobs/*.cpp marks/marks.cpp marks/footer.cpp marks/bars.cpp marks/*axes.cpp marks/map_frame.cpp
  marks/bearings.cpp film/saving.cpp)
scarp_vector_sources(shapes/height_walk.cpp)
scarp_list_entries(render surfaces/styles)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  target_compile_options(scarp_render PRIVATE -msse4.1)  # Without it, floor is a function call.
endif()
# Per file, so that moving between Embree 3 and 4, or gaining the denoiser, rebuilds one file.
set_property(SOURCE shapes/mesh.cpp PROPERTY COMPILE_DEFINITIONS SCARP_EMBREE=${embree_VERSION_MAJOR})
if(OpenImageDenoise_FOUND)
  target_link_libraries(scarp_render PRIVATE OpenImageDenoise)
  set_property(SOURCE film/denoise.cpp PROPERTY COMPILE_DEFINITIONS SCARP_DENOISER)
endif()
