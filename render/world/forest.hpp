// The trees, shrubs and grass that one camera can see, or whose shadows it can. Each has its place and its
// size from a hash of the ground, so that every camera finds the same ones.
#pragma once

#include <functional>

#include "scarp/render/trees/species.hpp"
#include "scarp/render/world/interaction.hpp"
#include "scarp/render/world/scattering.hpp"

namespace scarp {

/// One tree, in the world's units.
struct Stem {
  Vec3 foot;
  float height;
  float crouch;  ///< How much more of its model is underground.
  float width;   ///< Scales its crown sideways.
  Species species;
};

class Forest {
 public:
  /// A point of a patch, with the stand that grows there.
  using Survey = std::function<Stand(const PatchPoint& point)>;

  /// Places for stems on the square of a tree's height: 620 a hectare at 26 m. Each kind fills its own share.
  static constexpr float stems_per_height_squared = 42;

  /// The footprint, in metres, at which stands are judged. Every camera must find the same ones.
  static constexpr float stand_grain = 14;

  /// No tree stands within its own crown's radius of `half_extent`. `abundances` has each species'.
  Forest(const ForestSettings& settings, std::vector<float> abundances, float metres_per_unit,
         const PatchMeshes& ground, const Vec2& half_extent, const DetailCamera& viewer,
         const Survey& survey);

  /// Every tree within `half_extent`, for no camera. `ground` gives the foot and the stand at an x and y.
  static std::vector<Stem> census(float tree_height, std::span<const float> abundances,
                                  const Vec2& half_extent,
                                  const std::function<std::pair<Vec3, Stand>(const Vec2&)>& ground);

  /// Hands its shapes over, and so can be called only once.
  void add_to(Mesh& mesh);

  /// The share of the trees at a point that are too far off to have been made.
  float painted(const Vec3& position) const {
    return smoothstep(fade_begins * stems_.last_footprint, stems_.last_footprint, footprint_at(position));
  }

  /// `to_sun` is where light comes from; it shines through leaves.
  DiffusePoint lit(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const;

 private:
  static constexpr float fade_begins = 0.55f;

  struct Tree {
    Vec3 foot;
    float height;
    Rgb colour;
    Species species;
    std::uint8_t crowding;            ///< Its stand's density, in 255ths.
    std::uint8_t rank = canopy_rank;  ///< Its height, where that of its stand's canopy is `canopy_rank`.

    static constexpr std::uint8_t canopy_rank = 128;
  };

  struct ModelledTree : Tree {
    const CrownLight* light;
    Vec2 across;  ///< Its model's x, over its width.
  };

  /// A tree that is near enough for a model, if there is room for it.
  struct Candidate {
    Tree tree;
    float width;
    float footprint;
    float remoteness;  ///< 1 where a plain crown would do.
    std::uint64_t dice;
  };

  /// The trees of one patch.
  struct Planting {
    std::vector<ModelledTree> modelled;
    std::vector<Instance> instances;
    std::vector<Tree> plain;
    std::vector<Capsule> crowns;
    std::vector<Candidate> candidates;
  };

  float footprint_at(const Vec3& position) const { return viewer_.footprint_at(position); }
  void plant_tree(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const;
  void plant_thicket(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const;
  void plant_shrub(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const;
  void plant_tuft(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const;
  static void model_the_nearest(std::vector<Planting>& plantings);
  static void add_crown(const Tree& tree, float width, Planting& planting);
  static void add_model(const Tree& tree, float width, float footprint, std::uint64_t dice,
                        Planting& planting);

  Foliage foliage_;
  std::vector<float> abundances_;
  float metres_per_unit_;
  float height_;  ///< Of a well-grown tree.
  DetailCamera viewer_;
  Scatter stems_;
  Scatter shrubs_;
  Scatter tufts_;
  Planting trees_;
};

}  // namespace scarp
