// Rock with edges and overhangs, which no displaced ground can have: blocks that stand out of cliffs, and
// boulders on stony ground. As with trees, places come from a hash of the ground, and only what one camera
// can see is made.
#pragma once

#include "scarp/render/shapes/patches.hpp"
#include "scarp/render/shapes/rock_models.hpp"
#include "scarp/render/surfaces/surface.hpp"

namespace scarp {

class Boulders {
 public:
  /// What lies at a point of a patch, judged at a footprint.
  using Survey = std::function<Stoniness(const PatchPoint& point, float footprint)>;

  struct Recipe {
    Rock rock;
    float strength;  ///< Scales their number.
    float metres_per_unit;
    Vec2 half_extent;  ///< None reaches beyond it.
  };

  /// What is particular to one piece, at a point of its surface.
  struct Face {
    RockForm form;
    float tone;
    float sky_visibility;
  };

  /// In metres: none stands higher above the ground.
  static float reach();

  Boulders(const Recipe& recipe, const PatchMeshes& ground, const DetailCamera& viewer, const Survey& survey);

  /// Hands its shapes over, and so can be called only once.
  void add_to(Mesh& mesh);

  Face face_at(const Hit& hit, const Vec3& position) const;

 private:
  struct Piece {
    Vec3 foot;        ///< On the ground.
    Vec3 per_radius;  ///< The ground's normal, over the piece's radius.
    float tone;
    RockForm form;
  };

  std::vector<Piece> pieces_;
  std::vector<Instance> instances_;
};

}  // namespace scarp
