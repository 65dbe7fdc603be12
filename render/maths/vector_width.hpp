#pragma once

#include <cstdlib>
#include <string_view>

/// For a function of loops that the compiler vectorises. It gains a copy for AVX2, which gives the same bits.
#if defined(__x86_64__) && defined(__clang__)
#define SCARP_VECTORISED [[gnu::target_clones("avx2", "default")]]
#elif defined(__x86_64__)
#define SCARP_VECTORISED [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define SCARP_VECTORISED
#endif

namespace scarp {

/// Whether SCARP_VECTORS=avx2 keeps rays from wider instructions, as the benchmark does.
inline bool is_held_to_avx2() {
  const char* width = std::getenv("SCARP_VECTORS");
  return width && std::string_view(width) == "avx2";
}

}  // namespace scarp
