#pragma once

#include <array>
#include <numeric>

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
  template <int count>
  friend class LatticeHashes;

  std::uint64_t bits_;
};

/// Several of those, laid out so that a loop over them is vectorised.
template <int count>
class LatticeHashes {
 public:
  void set(int index, const LatticeHash& dice) {
    halves_[0][index] = static_cast<int>(dice.bits_);
    halves_[1][index] = static_cast<int>(dice.bits_ >> 30);
  }

  float operator()(int index, int which) const {
    return static_cast<float>(halves_[which / 3][index] >> (10 * (which % 3)) & 1023) / 1024;
  }

 private:
  std::array<std::array<int, count>, 2> halves_;
};

template <std::size_t count>
float total(const std::array<float, count>& terms) {
  return std::reduce(terms.begin(), terms.end());
}

}  // namespace scarp
