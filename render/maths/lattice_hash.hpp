#pragma once

#include "scarp/core/hash.hpp"

namespace scarp {

/// Six numbers from 0 to 1 for a point of a lattice, from one quick hash.
class LatticeHash {
 public:
  LatticeHash(int x, int y, int z)
      : bits_(mix(0x9e3779b97f4a7c15U * static_cast<std::uint32_t>(x) +
                  0xc2b2ae3d27d4eb4fU * static_cast<std::uint32_t>(y) +
                  0x165667b19e3779f9U * static_cast<std::uint32_t>(z))) {}

  float operator[](int which) const {
    return static_cast<float>(static_cast<int>(bits_ >> (10 * which)) & 1023) / 1024;
  }

 private:
  std::uint64_t bits_;
};

}  // namespace scarp
