// Where a raster's samples lie in a noise.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/places.hpp"

namespace scarp {

/// With `max_frequency`, this keeps every lattice coordinate within a 32-bit integer.
inline constexpr int max_octaves = 20;
inline constexpr double max_frequency = 256;

/// A plane's longer side spans −frequency…frequency, and a sphere has that radius. A tile is a flat torus in
/// four dimensions, whose circles are as long as the plane's sides.
class Sampling {
 public:
  /// Takes the request's size, region and `tile`.
  Sampling(const Request& request, Domain domain, double frequency);

  int dimensions() const { return domain_ == Domain::sphere ? 3 : is_torus_ ? 4 : 2; }

  /// Between neighbouring samples, in the noise's units.
  double spacing() const { return spacing_; }

  /// As many as leave the finest more than two samples to a unit of its lattice.
  int shown_octaves() const;

  Places row(int y) const;

 private:
  Size size_;
  std::optional<Extent> region_;
  Domain domain_;
  bool is_torus_;
  double frequency_;
  double spacing_;
  std::vector<float> east_;  ///< The plane's x; with `beyond_`, the equator or the torus's first circle.
  std::vector<float> beyond_;
};

}  // namespace scarp
