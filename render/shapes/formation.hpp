// How rock changes from one part of a mountain to the next. Its shape and its colour both follow this.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/shapes/rocks.hpp"

namespace scarp {

struct Formation {
  float soundness;  ///< 0 where it is shattered, and 1 in plain slabs.
  float paleness;   ///< In deviations.
  float rust;       ///< From 0 to 1.
};

/// Formations are sheets, tens of metres thick, that lie along the beds. `place` is in metres.
inline Formation formation_at(const RockEntry& rock, const Vec3& place) {
  constexpr Span thicknesses{26, 14};  // In massive rock, and in bedded.
  constexpr Span flatnesses{0.75f, 0.95f};
  const Vec3 along = place - rock.across_beds * place.dot(rock.across_beds);
  const SolidNoise::Value sheet = SolidNoise::shared().at(place - along * blend(flatnesses, rock.bedding),
                                                          blend(thicknesses, rock.bedding));
  return {smoothstep(-0.5f, 0.4f, sheet.level), 0.6f * (sheet.level + sheet.slope.x),
          smoothstep(0.6f, 1.5f, sheet.slope.y - sheet.level / 2)};
}

}  // namespace scarp
