// What the parts of the relief below the raster share. Lengths are metres.
#pragma once

#include "scarp/render/shapes/lie.hpp"
#include "scarp/render/shapes/rocks.hpp"

namespace scarp {

struct ReliefRecipe {
  float strength;
  RockEntry rock;
  float gully_spacing;  ///< Of the largest.
  float slope_excess;   ///< As `slope_excess` gives it.

  float largest_block() const {
    constexpr float usual_block = 58;
    return std::min(usual_block, gully_spacing);
  }

  /// For forms that cannot be more than whole, and are so at the usual strength.
  float wholeness() const { return saturated(strength / static_cast<float>(SurfaceSettings::usual_detail)); }

  /// Blocks and gullies are shallower in bedded rock.
  float unevenness() const {
    constexpr float bedded_evenness = 0.4f;
    return 1 - bedded_evenness * rock.bedding;
  }
};

struct ReliefOffset {
  Vec3 shift{0};
  Lie lie;
};

/// Whether a mesh shows a form of this size: 0 where it would alias, and 1 where it is well sampled.
inline float resolved(float size, float cell) { return smoothstep(1.3f * cell, 2.6f * cell, size); }

}  // namespace scarp
