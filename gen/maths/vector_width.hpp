#pragma once

/// For a function of loops that the compiler vectorises. It gains a copy for AVX2, which gives the same bits.
#if defined(__x86_64__) && defined(__clang__)
#define SCARP_VECTORISED [[gnu::target_clones("avx2", "default")]]
#elif defined(__x86_64__)
#define SCARP_VECTORISED [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#else
#define SCARP_VECTORISED
#endif

namespace scarp {

enum class VectorWidth { widest, avx2 };

/// Call it before any of Highway's code. SCARP_VECTORS=avx2 keeps that from wider instructions, as the
/// benchmark does.
VectorWidth choose_vector_width();

}  // namespace scarp
