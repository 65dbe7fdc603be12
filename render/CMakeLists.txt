scarp_room(render)
target_link_libraries(scarp_render PUBLIC scarp::gen PRIVATE embree TBB::tbb Imath::Imath ${PROJ_LIBRARY})
target_include_directories(scarp_render SYSTEM PRIVATE ${PROJ_INCLUDE_DIR})
# Per file, so that moving between Embree 3 and 4, or gaining the denoiser, rebuilds one file.
set_property(SOURCE geometry/mesh.cpp PROPERTY COMPILE_DEFINITIONS SCARP_EMBREE=${embree_VERSION_MAJOR})
if(OpenImageDenoise_FOUND)
  target_link_libraries(scarp_render PRIVATE OpenImageDenoise)
  set_property(SOURCE film/denoise.cpp PROPERTY COMPILE_DEFINITIONS SCARP_DENOISER)
endif()
