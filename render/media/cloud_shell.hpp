// A globe's cloud, which is so thin beside the planet that it is drawn as a shell.
#pragma once

#include "scarp/render/maths/vectors.hpp"

namespace scarp {

class CloudShell {
 public:
  virtual ~CloudShell() = default;

  virtual float radius() const = 0;

  /// From 0 to 1. It is above a quarter on `clouds.coverage` of the globe.
  virtual float opacity(const Vec3& direction) const = 0;

  /// The sunlight on its top, as a share of the beam's. `sun` is the direction toward that.
  virtual float lit(const Vec3& direction, const Vec3& sun) const = 0;
};

}  // namespace scarp
