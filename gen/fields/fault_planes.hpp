#pragma once

#include "scarp/core/hash.hpp"

namespace scarp {

enum class FaultPlanes { great, offset };

/// Raises the points p of the unit sphere with p·normal > distance.
struct FaultPlane {
  double north = 0;      ///< The normal's component along the axis: the sine of its latitude.
  double longitude = 0;  ///< The normal's, in turns east, from 0 to 1.
  double distance = 0;
};

/// Normals are uniform on the sphere.
constexpr FaultPlane fault_plane(std::uint64_t seed, int index, FaultPlanes planes) {
  return {2 * uniform(hash(seed, index, 0)) - 1, uniform(hash(seed, index, 1)),
          planes == FaultPlanes::great ? 0 : 2 * uniform(hash(seed, index, 2)) - 1};
}

}  // namespace scarp
