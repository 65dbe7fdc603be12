// A planet's weather at the scale of its storms.
#pragma once

#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct AirMass {
  float cloudiness;  ///< In deviations.
  float cells;       ///< From −1 for open cells, through 0 for a sheet, to 1 for heaps.
  float convection;  ///< From 0 to 1, where thunderstorms gather.
  float front = 0;   ///< From 0 to about 1, in the cloud of a storm.
  Vec3 origin;       ///< Where the wind has brought it from.
};

class AirMasses {
 public:
  explicit AirMasses(std::uint64_t seed);

  AirMass at(const Vec3& direction) const;

 private:
  struct Storm {
    Frame axes;    ///< Along its front, across that toward the cold air, and its eye.
    float reach;   ///< Radians.
    float twist;   ///< At its eye.
    float vigour;  ///< Beside a usual storm's.
  };

  std::vector<Storm> storms_;
  Vec3 shift_;
};

}  // namespace scarp
