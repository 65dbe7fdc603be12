#pragma once

#include <cstdlib>
#include <string_view>

namespace scarp {

/// Whether SCARP_VECTORS=avx2 keeps rays from wider instructions, as the benchmark does.
inline bool is_held_to_avx2() {
  const char* width = std::getenv("SCARP_VECTORS");
  return width && std::string_view(width) == "avx2";
}

}  // namespace scarp
