// What a world tells the integrator about the place where a ray lands.
#pragma once

#include <optional>

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// A lit point on a matte surface.
struct DiffusePoint {
  Vec3 origin;  ///< Just off the surface, where rays leave from.
  Vec3 normal;
  Rgb albedo;
  // Bounced rays meet the bare terrain, with no trees or invented relief. These two make up for that.
  float lift = 0;            ///< How far above `origin` they start.
  float sky_visibility = 1;  ///< The share of their light that arrives.
  bool is_bedrock = false;   ///< Invented rock nearby may hide more of it, which short rays are to find.
};

/// Where a ray goes into water.
struct WaterCrossing {
  enum class Kind {
    near,     ///< With waves, a mirror image of the land, and a bed.
    stream,   ///< The same with no bed, whose colour is in `body`.
    distant,  ///< From orbit, where only the sky and the sun show in it.
    section,  ///< A block's cut side, with no surface to reflect or bend the ray.
  };

  Kind kind;
  Rgb body;                ///< Its albedo where no bed shows.
  float waves = 0;         ///< Their typical slope.
  Vec2 ripple{0};          ///< The slope of those that a pixel resolves.
  float depth = 0;         ///< Of a section, under the surface.
  float length = 0;        ///< Of the ray's stretch in a section.
  bool is_figure = false;  ///< Its glint must not burn out to the page.
  float foam = 0;          ///< The share of it that lies under matte foam.
  Rgb foam_light{1};       ///< On that, beside the light on level ground.
};

struct SurfaceInteraction {
  DiffusePoint point;
  float distance;
  std::optional<WaterCrossing> water;
};

/// How far off a surface a ray must start to clear rounding, after a ray of that length found it.
inline float ray_offset(float distance) { return 4e-6f * std::max(distance, 1.f); }

}  // namespace scarp
