find_library(NOISE_LIBRARY noise REQUIRED)
add_executable(bench_generators generators.cpp)
scarp_compile_options(bench_generators)
target_link_libraries(bench_generators PRIVATE scarp::reports hwy::hwy ${NOISE_LIBRARY})
