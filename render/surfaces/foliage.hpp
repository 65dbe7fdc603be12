// The colour of trees, which a tree's shape and the paint that stands for a distant forest both take.
#pragma once

#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/surface.hpp"

namespace scarp {

class Foliage {
 public:
  static constexpr Rgb yellow{1, 0.4f, -0.2f};  ///< The way that hue varies.

  explicit Foliage(const ForestSettings& forest)
      : needles_(linear(forest.needles)), leaves_(linear(forest.leaves)) {}

  /// Of the leaves themselves. `conifers` is their share.
  Rgb albedo(float conifers) const { return blend(leaves_, needles_, conifers); }

  /// The share of the ground that a stand hides from a slanting view.
  static float hidden_share(const Stand& stand) {
    constexpr float crowns_in_line = 2.6f;  // In the densest forest.
    return 1 - std::exp(-crowns_in_line * stand.density * squared(stand.stature));
  }

  /// A stand from afar: darker than its leaves, by the shadows that it holds.
  Rgb canopy(const Stand& stand) const {
    // Measured on the trees' shapes, lit from the side.
    constexpr float lit_leaves = 0.65f;
    constexpr float lit_needles = 0.27f;
    return blend(leaves_ * lit_leaves, needles_ * lit_needles, stand.conifers) * stand.tone;
  }

 private:
  Rgb needles_;
  Rgb leaves_;
};

}  // namespace scarp
