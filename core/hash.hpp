// Randomness as a pure function of seed and place, so that no result depends on visiting order.
#pragma once

#include <cstdint>

namespace scarp {

/// The SplitMix64 finaliser: a bijection in which every input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Hashes whole numbers in order. `hash(hash(a, b), c)` is a cheap way to reuse a common prefix.
template <class... Words>
constexpr std::uint64_t hash(std::uint64_t seed, Words... words) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  std::uint64_t state = mix(seed + golden);
  ((state = mix(state + golden * (static_cast<std::uint64_t>(words) + 1))), ...);
  return state;
}

/// A hash as a number strictly between 0 and 1.
constexpr double uniform(std::uint64_t bits) { return (static_cast<double>(bits >> 12) + 0.5) * 0x1p-52; }

}  // namespace scarp
