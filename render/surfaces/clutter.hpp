// Stones and tufts that stand on the ground, and are too small to be worth a mesh. Paint would be
// foreshortened into level dabs, so each is a dome, which is found along the ray and hides the ground behind
// it.
#pragma once

#include <optional>

#include "scarp/render/surfaces/footfall.hpp"

namespace scarp {

inline constexpr float widest_dome = 4;         ///< Metres: the side of its cell in the lattice.
inline constexpr Span dome_radii{0.24f, 0.5f};  ///< In cells. Any between is as likely.

struct StrewnDome {
  Vec3 normal;
  Vec3 dice;    ///< Its own, each from −½ to ½.
  float shown;  ///< Falls from 1 to 0 as it shrinks under a pixel.

  /// The normal if it is a stone, which has two faces that meet along its top.
  Vec3 faceted() const {
    const Vec3 side = dice.cross(zenith);
    return normal + side * std::copysign(1.f, normal.dot(side));
  }
};

struct Clutter {
  std::optional<StrewnDome> dome;
  float shade = 0;  ///< From 0 to 1, which it is at a dome's foot.
};

/// `crowding` is the share of the widest cells that hold a dome. Smaller ones are commoner. Sizes over
/// `widest` are left out.
Clutter clutter_at(const Footfall& ground, float crowding, float widest);

struct Rubble {
  float tone = 1;  ///< Multiplies the albedo.
  Vec3 tilt{0};
};

/// Stones between the domes, which are of every size, and so keep their `share` of the ground from looking
/// smooth until a pixel is wider than any.
Rubble rubble_at(const Footfall& ground, float share);

}  // namespace scarp
