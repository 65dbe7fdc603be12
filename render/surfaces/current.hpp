// The water in a river's bed. Lengths are in metres.
#pragma once

#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/surfaces/waves.hpp"

namespace scarp {

struct Current {
  Rgb body;
  Waves waves;
  float foam;  ///< The share that it covers.
};

/// A river fills its bed only where it is slack. Elsewhere it parts into threads between bars of gravel, on
/// which this is empty. `fall` is its slope. With a `flow` under 1, its threads are narrow, and its steeper
/// reaches are dry.
std::optional<Current> current_at(const Water& water, const Riverside& river, float fall, float flow,
                                  const Rgb& bed, const Vec3& place, float footprint);

}  // namespace scarp
