# With SCARP_SANITIZE and Clang each harness becomes a libFuzzer program, and its test replays its corpus:
#   build/tests/fuzz/fuzz_toml -max_total_time=60 /tmp/found tests/fuzz/corpus/toml
# Otherwise the harnesses are only compiled, so that they keep up with the code.
if(SCARP_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set(fuzzing ON)
  target_compile_options(scarp_core PRIVATE -fsanitize=fuzzer-no-link)
endif()

foreach(name text_heights toml scene file)
  if(fuzzing)
    add_executable(fuzz_${name} ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz-${name} COMMAND fuzz_${name} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O0)
  endif()
  scarp_compile_options(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE scarp::core)
endforeach()
target_link_libraries(fuzz_scene PRIVATE scarp::render)
