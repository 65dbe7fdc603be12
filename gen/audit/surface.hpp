// A terrain made ready for the checks.
#pragma once

#include <optional>

#include "scarp/core/terrain.hpp"

namespace scarp::audit {

/// On a sphere, the checks that need a plane take the rows within this many degrees of the equator.
inline constexpr double tropics = 30;
inline constexpr int texture_border = 3;  ///< The samples that `texture` lacks at each edge.

struct Surface {
  Grid<float> ground;  ///< The heights, with holes for level water and clipped summits.
  Domain domain = Domain::plane;
  double aspect = 1;  ///< A cell's width on the ground over its height.
  /// The Laplacian of the lightly smoothed ground, over its local root mean square. That is nearly white
  /// for any H, and as strong on a plain as on a mountain, so one limit serves every kind of ground.
  Grid<float> texture;

  /// All of a plane, or a sphere's rows within `degrees` of the equator.
  Grid<float> band(double degrees = tropics) const;
};

/// Empty if the terrain has no curvature, or if under a fifth of it is left once holes and water are out.
std::optional<Surface> surface_of(const Terrain& terrain);

/// What the texture's filter multiplies the power of a wave by, at these cycles a sample.
double texture_gain(Point frequency);

/// The part of that size whose first sample is at `left` and `top`.
Grid<float> part_of(const Grid<float>& values, int left, int top, Size size);

Grid<float> transposed(const Grid<float>& values);

/// How many samples are not holes.
std::size_t known_count(const Grid<float>& values);

}  // namespace scarp::audit
