// A planet's weather at the scale of its storms.
#pragma once

#include <vector>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

struct AirMass {
  // In deviations of the weather.
  float cloudiness = 0;
  float inversion = 0;  ///< What holds low cloud down in a deck.
  float ascent = 0;     ///< The slow lifting that makes sheets of ice.

  float cold = 0;        ///< From 0 to 1, in the polar air behind a front.
  float convection = 0;  ///< From 0 to 1, where thunderstorms gather.
  float front = 0;       ///< From 0 to about 1, in the cloud of a storm.
  float stream = 0;      ///< The stream function: the wind blows along the lines where it is level.
  float land = 0;        ///< The share of it below.
  Vec3 origin{0};        ///< Where the wind has brought it from.
};

inline AirMass blend(const AirMass& from, const AirMass& to, float share) {
  const auto part = [&](auto member) { return blend(from.*member, to.*member, share); };
  return {part(&AirMass::cloudiness), part(&AirMass::inversion),  part(&AirMass::ascent),
          part(&AirMass::cold),       part(&AirMass::convection), part(&AirMass::front),
          part(&AirMass::stream),     part(&AirMass::land),       part(&AirMass::origin)};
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
    float length;  ///< Of its front, in reaches.
    float bow;

    /// Adds its front to `air`, and takes `from` back through its winds. The last two are noise.
    void stir(AirMass& air, Vec3& from, float fraying, float breadth) const;
  };

  /// Where the jets and their waves have brought air from. They draw every pattern out into filaments.
  Vec3 upwind(const Vec3& place, int steps) const;

  std::vector<Storm> storms_;
  Vec3 shift_{0};  ///< Of the noise, by the seed.
};

}  // namespace scarp
