// The conditions at a point of the ground, which decide what lies and grows there.
#pragma once

#include "scarp/render/surfaces/fracture.hpp"

namespace scarp {

/// The altitude over which one cover gives way to the next.
inline constexpr float altitude_step = 0.04f;
inline constexpr float slope_step = 4;  ///< The same in degrees.

/// From `valley` on, each is about 0 on ordinary ground and has a deviation of about 1.
struct Site {
  /// How much each of its conditions counts toward something.
  struct Weights {
    float northness = 0;
    float valley = 0;
    float gully = 0;
    float burial = 0;
    float broad = 0;
    float patchy = 0;
    float clumpy = 0;  ///< The patchy noise's slope, which is finer than its level.
    float fine = 0;
    float grit = 0;
  };

  float altitude = 0;
  float slope = 0;               ///< Degrees.
  float broad_slope = 0;         ///< Rise over run, without invented relief.
  float above_water = infinity;  ///< Metres.
  float talus = 0;
  float scree = 0;    ///< A `Lie`'s, but less where level beds fall as blocks.
  float chute = 0;    ///< How often slides cross. Past about a half, they leave bare stones.
  float lane = 0;     ///< The same, over a wider path. At 1, they keep trees down.
  Vec2 cohort{0.5f};  ///< Two numbers from 0 to 1 that a whole stand shares.
  float northness = 0;
  float valley = 0;
  float gully = 0;
  float burial = 0;
  float bed = 0;
  Vec3 runnel{0};  ///< The tilt of small channels down the fall line, and in z their depth.

  float broad = 0;  ///< Noise at four scales.
  float patchy = 0;
  float fine = 0;
  float grit = 0;
  Warps slopes{Vec3(0), Vec3(0),
               Vec3(0)};  ///< Of the last three. Each part is as good as a noise of its own.

  float weighed(const Weights& by) const {
    return by.northness * northness + by.valley * valley + by.gully * gully + by.burial * burial +
           by.broad * broad + by.patchy * patchy + by.clumpy * slopes[0].x + by.fine * fine + by.grit * grit;
  }

  /// To wind, which is greatest on a crest.
  float exposure() const { return weighed({.valley = -0.6f, .gully = -0.3f}); }
};

}  // namespace scarp
