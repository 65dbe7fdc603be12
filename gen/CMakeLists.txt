scarp_room(gen)
target_link_libraries(scarp_gen PUBLIC scarp::core PRIVATE hwy::hwy)
# Lets loops with comparisons be vectorised. It changes no result.
target_compile_options(scarp_gen PRIVATE -fno-trapping-math)
scarp_vector_sources(fields/noise.cpp)
set_property(SOURCE catalogue.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # The tutorial's test replaces it.

scarp_list_entries(scarp_gen algorithms AlgorithmEntry algorithms)
scarp_list_entries(scarp_gen filters FilterEntry filters)
scarp_list_entries(scarp_gen checks audit::Check audit/checks)
