#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace scarp {

struct Fractal {
  int octaves = 8;
  double hurst = 1;
  bool ridged = false;
  bool aligned = false;  ///< No octave is turned or shifted.
};

/// One octave's own lattice: it is at `matrix`·place + `shift`.
struct Octave {
  std::array<std::array<float, 4>, 4> matrix{};
  std::array<float, 4> shift{};
  std::uint64_t key = 0;
  float amplitude = 1;
};

/// Each octave is twice as fine as the last and 2^−H as high. Unless aligned, it is turned and shifted at
/// random, so that no place or direction is special. `skew` times the sum of the coordinates is added to
/// each.
std::vector<Octave> make_octaves(std::uint64_t seed, int dimensions, const Fractal& fractal, double skew = 0);

}  // namespace scarp
