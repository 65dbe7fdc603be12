#include "scarp/gen/maths/vector_width.hpp"

#include <hwy/targets.h>

#include <cstdlib>
#include <string_view>

namespace scarp {

VectorWidth choose_vector_width() {
  static const VectorWidth chosen = [] {
    const char* asked = std::getenv("SCARP_VECTORS");
    if (!asked || std::string_view(asked) != "avx2") return VectorWidth::widest;
    hwy::DisableTargets(HWY_AVX2 - 1);  // Wider ones have lower bits.
    return VectorWidth::avx2;
  }();
  return chosen;
}

}  // namespace scarp
