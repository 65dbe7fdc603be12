#pragma once

#include "scarp/core/hash.hpp"
#include "scarp/gen/fields/octaves.hpp"
#include "scarp/gen/fields/places.hpp"

namespace scarp {

/// What one octave is made of.
enum class Basis {
  simplex,       ///< Gradients that are uniform in a cube.
  even_simplex,  ///< Unit gradients, uniform in direction.
  perlin,        ///< The same gradients on a cubic lattice.
  value,         ///< Uniform heights on a cubic lattice.
};

constexpr bool is_simplex(Basis basis) { return basis == Basis::simplex || basis == Basis::even_simplex; }

/// Fractal noise in two, three or four dimensions, roughly within −1…1. It uses the widest vector
/// instructions that the processor has, and gives the same bits with any.
class Noise {
 public:
  Noise(std::uint64_t seed, int dimensions, const Fractal& fractal, Basis basis = Basis::simplex);

  /// Sets the heights from the coordinates.
  void evaluate(Places& places) const;

 private:
  Basis basis_;
  int dimensions_;
  bool ridged_;
  std::vector<Octave> octaves_;
};

/// The seed of the noise that takes heights as a coordinate: Sᵢ of an iteration, or with i = 0 of a pipe.
constexpr std::uint64_t feedback_seed(std::uint64_t seed, int i) { return hash(seed, i); }

}  // namespace scarp
