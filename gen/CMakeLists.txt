scarp_room(gen)
target_link_libraries(scarp_gen PUBLIC scarp::core PRIVATE hwy::hwy)
# Lets loops with comparisons be vectorised. It changes no result.
target_compile_options(scarp_gen PRIVATE -fno-trapping-math)

# Each file NAME.cpp in a folder defines FOLDER::NAME(); this lists them, so that a new one takes one file.
foreach(folder algorithms filters)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(entries "")
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    string(APPEND entries "SCARP_ENTRY(${name})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}.inc CONTENT "${entries}")
endforeach()
target_include_directories(scarp_gen PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
