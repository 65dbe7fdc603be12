// How much of the sky each part of a crown sees through its own leaves. Bounced rays start clear of a tree,
// so without this its clumps would have no tops and undersides wherever the sun does not reach them.
#pragma once

#include "scarp/render/maths/voxels.hpp"
#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

class CrownLight {
 public:
  /// On a lattice of `side` cells each way, a power of two. A cell should be about as large as a leaf, or
  /// larger.
  CrownLight(std::span<const Quad> leaves, int side);

  /// The share of the sky that a place in the model sees.
  float open_share(const Vec3& place) const { return open_.at(cell_of(place)); }

  /// The mean of that over the leaves, each weighed by how much it shows.
  float usual_share() const { return usual_; }

 private:
  Vec3 cell_of(const Vec3& place) const { return (place - corner_) * cells_per_unit_; }
  Voxels leaf_areas(std::span<const Quad> leaves) const;

  Voxels open_;
  Vec3 corner_{0};
  Vec3 cells_per_unit_{1};
  float usual_ = 1;
};

}  // namespace scarp
