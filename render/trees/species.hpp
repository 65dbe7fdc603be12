// The kinds of tree, from the models that a near camera needs to the plain crowns that serve from afar.
#pragma once

#include "scarp/render/plugins/keys.hpp"
#include "scarp/render/surfaces/foliage.hpp"
#include "scarp/render/trees/tree_builder.hpp"

namespace scarp {

enum class Species : std::uint8_t { conifer, broadleaf, grass, scrub };
enum class CrownShape { cone, dome, tuft };

/// Its lengths are in heights of its tree.
struct Crown {
  CrownShape shape = CrownShape::dome;
  float radius = 0;
  float bottom = 0;
};

constexpr float broad_leaf_size = 2.2f;  ///< For `TreeEntry::leaf_size`.

struct TreeEntry {
  std::string name;
  std::optional<Species> enumerator;
  PluginKeys keys;
  Crown crown;
  float height = 1;      ///< Beside `forest.height`.
  float stems = 1;       ///< The share of a stand's places that it fills. A wide crown needs fewer.
  float prominence = 1;  ///< How many times as far off as most it still needs its model.
  float leaf_size = 1;   ///< Beside a spray of needles. Larger leaves need finer models, or show as flecks.
  float dead_share = 0;
  Rgb bark{0.11f, 0.095f, 0.07f};
  /// Its weight among a stand's trees is the product of these two.
  float (*abundance)(const PictureSettings&) = [](const PictureSettings&) { return 1.f; };
  float (*share)(const Stand&) = [](const Stand&) { return 1.f; };
  Rgb (*colour)(const Foliage&) = [](const Foliage& foliage) { return foliage.albedo(0); };
  void (*grow)(TreeBuilder&) = nullptr;

  static std::deque<TreeEntry> built_in();
};

inline bool is_temperate(const PictureSettings& settings) {
  return settings.surface.look != Look::tropical && settings.surface.look != Look::desert;
}

inline const TreeEntry& tree_entry(Species species) { return registered<TreeEntry>(species); }

struct TreeModel {
  const Mesh& mesh;
  const CrownLight& light;
};

/// Any `variant` is allowed; there are a few. It is made on first use, and kept.
TreeModel tree_model(Species species, LevelOfDetail detail, unsigned variant);

/// What hides as much as a model does, for a tree a pixel or two wide. `width` scales it sideways, as in a
/// `Instance`.
Capsule plain_crown(Species species, const Vec3& foot, float width, float height);

}  // namespace scarp
