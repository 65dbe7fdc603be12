// Clouds over a plane, of each kind.
#pragma once

#include <memory>

#include "scarp/render/media/vapour.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// Lengths are the world's.
struct CloudLayer {
  CloudKind kind = CloudKind::cumulus;
  float coverage = 0;
  std::uint64_t seed = 1;
  float base = 0;
  float relief = 0;        ///< From the shore to the summit.
  float metre = 1;         ///< Its length, for the sizes of clouds.
  Vec2 half_extent{1};     ///< Of the terrain, over which the coverage is met.
  bool is_endless = true;  ///< Otherwise there is cloud only over the terrain.

  float thickness() const;

  /// Far enough to sink into the haze of the horizon.
  Box bounds() const;

  /// From 1 to 0 toward the sides of `bounds`.
  float presence(const Vec3& point) const;

  bool operator==(const CloudLayer&) const = default;
};

/// Null for none. `sun` is the direction toward it; with none, they are made quickly and cast no shadows.
std::shared_ptr<const Vapour> make_clouds(const CloudLayer& layer, const std::optional<Vec3>& sun);

/// The value that `coverage` of `values` exceed. It lies `margin` beyond them all at 0 and at 1.
float covering_level(std::vector<float> values, float coverage, float margin);

}  // namespace scarp
