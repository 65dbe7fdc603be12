// A planet's weather at the scale of its storms.
#pragma once

#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct AirMass {
  float cloudiness = 0;  ///< In deviations.
  float cells = 0;       ///< From −1 for open cells, through 0 for a sheet, to 1 for heaps.
  float convection = 0;  ///< From 0 to 1, where thunderstorms gather.
  float front = 0;       ///< From 0 to about 1, in the cloud of a storm.
  float stream = 0;      ///< The stream function: the wind blows along the lines where it is level.
  float land = 0;        ///< The share of it below.
  Vec3 origin{0};        ///< Where the wind has brought it from.
};

inline AirMass blend(const AirMass& from, const AirMass& to, float share) {
  const auto part = [&](auto member) { return blend(from.*member, to.*member, share); };
  return {part(&AirMass::cloudiness), part(&AirMass::cells),  part(&AirMass::convection),
          part(&AirMass::front),      part(&AirMass::stream), part(&AirMass::land),
          part(&AirMass::origin)};
}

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
