// Standard normal numbers from hashes, by Marsaglia and Tsang's ziggurat.
#pragma once

#include <array>
#include <cmath>

#include "scarp/core/hash.hpp"

namespace scarp {

/// The hash at `index` of the sequence `key`, which is itself a hash. Half the work of `hash(key, index)`.
constexpr std::uint64_t nth_hash(std::uint64_t key, std::int64_t index) {
  return mix(key + 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(index));
}

class Ziggurat {
 public:
  static const Ziggurat& shared();

  double operator()(std::uint64_t bits) const {
    const unsigned layer = bits % layers;
    const double x = across(bits) * width_[layer];
    return std::abs(x) < width_[layer + 1] ? x : near_curve(bits);
  }

 private:
  static constexpr unsigned layers = 256;

  Ziggurat();
  static double across(std::uint64_t bits) {
    return static_cast<double>(static_cast<std::int64_t>(bits) >> 11) * 0x1p-52;
  }
  double near_curve(std::uint64_t bits) const;

  std::array<double, layers + 1> width_{};    ///< Of each layer, from the widest.
  std::array<double, layers + 1> density_{};  ///< The curve's height at that width.
};

inline double normal(std::uint64_t bits) { return Ziggurat::shared()(bits); }

}  // namespace scarp
