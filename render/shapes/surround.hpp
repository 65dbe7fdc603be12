// The ground beyond a terrain's edge, out to the horizon. It is scenery, not data: the terrain mirrored
// at its edges, then bent and rescaled more and more with distance, so that the mirror does not show.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

class Surround {
 public:
  /// `sea` is the water's z, if there is any. Ground whose edge is all under water is ringed by open sea.
  Surround(const HeightField& relief, std::optional<float> sea);

  /// Rings that start at the relief's own edge vertices and grow coarser outward. Each sheet has half as many
  /// points round it as the last.
  const std::vector<PointGrid>& sheets() const { return sheets_; }

  /// The point of the relief that a point beyond its edge is modelled on.
  Vec2 source_of(float x, float y) const;

  float height_at(float x, float y) const;

  /// The same, given the relief's height at the point's source.
  float height_from(float height, float x, float y) const;

  /// How far it reaches from the middle, each way.
  float reach() const { return reach_; }

  float distance_outside(float x, float y) const;

  /// The normal over a distance of about `reach`.
  Vec3 normal_at(float x, float y, float reach) const;

 private:
  const HeightField& relief_;
  Grid<float> stand_in_;  ///< For the relief where it has a hole, since scenery has none.
  float datum_;           ///< Heights are rescaled about this, which keeps coasts where they are.
  Span summits_;          ///< The heights of its highest few parts in a hundred.
  bool is_island_ = false;
  float reach_ = 0;
  std::vector<PointGrid> sheets_;
};

/// Fills the holes that touch the raster's edge with scenery: the ground inside, mirrored in its outline.
/// A clipped terrain then runs on into its surround. Holes that the ground encloses stay.
void add_outskirts(Grid<float>& heights);

}  // namespace scarp
