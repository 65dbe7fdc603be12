#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// Where a ray meets the bare ground, in metres.
struct Footfall {
  Vec3 place;
  Vec3 normal;
  Vec3 to_eye;
  float footprint;
};

}  // namespace scarp
