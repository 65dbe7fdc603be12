// The kinds of rock: how each breaks, and how it weathers.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

struct RockEntry {
  Rgb tone;           ///< A typical albedo. Only its ratio to that of a look's own rock is used.
  float bedding;      ///< 0 for massive rock, and 1 where beds stand out as ledges.
  Vec3 across_beds;   ///< Of about unit length.
  Vec3 block;         ///< The shape of its pieces: along the two upright sets of joints, and across the beds.
  float crookedness;  ///< Of its joints, as a tangent.
  Rgb weathered;      ///< These two multiply its albedo: in broad patches, and where water runs down it.
  Rgb stained;
  float fluting;  ///< 0 where its walls break into blocks, and 1 where they wear into grooves and ribs.
  float lichen = 1;
};

/// The normals of its two upright sets of joints, and of its beds.
inline std::array<Vec3, 3> joint_sets(const RockEntry& rock) {
  return {Vec3(0.87f, 0.5f, -0.3f * rock.across_beds.x), Vec3(-0.42f, 0.9f, 0.2f * rock.across_beds.x),
          rock.across_beds};
}

inline constexpr std::size_t rock_kinds = 5;

inline const RockEntry& rock_entry(Rock rock) {
  // clang-format off
  static constexpr std::array<RockEntry, rock_kinds> entries = {{
      // Granite: tall slabs and pillars, with rust and black algae.
      {Rgb(0.14f, 0.135f, 0.119f), 0.1f, {0.35f, 0.2f, 0.9f}, {1, 1.1f, 2.1f}, 0.42f, Rgb(1.25f, 1.06f, 0.85f), Rgb(0.45f, 0.47f, 0.5f), 0.68f},
      // Gneiss: plates that dip steeply.
      {Rgb(0.1f, 0.095f, 0.09f), 0.6f, {0.5f, 0.25f, 0.83f}, {1.5f, 1.7f, 0.55f}, 0.3f, Rgb(1.35f, 1, 0.75f), Rgb(0.55f), 0.55f},
      // Limestone: thick beds, ochre where they are dry and slate blue where they are wet.
      {Rgb(0.3f, 0.29f, 0.26f), 0.8f, {0.13f, 0.06f, 0.99f}, {1.1f, 1.2f, 1}, 0.25f, Rgb(1.25f, 1.02f, 0.75f), Rgb(0.42f, 0.46f, 0.52f), 0.25f},
      // Sandstone: level beds, under curtains of desert varnish.
      {Rgb(0.3f, 0.17f, 0.1f), 1, {0, 0, 1}, {1.2f, 1.4f, 1}, 0.22f, Rgb(1.1f, 0.9f, 0.78f), Rgb(0.72f, 0.67f, 0.66f), 0, 0.3f},
      // Basalt: flows of columns, with lichen and moss.
      {Rgb(0.085f, 0.08f, 0.07f), 0.3f, {0.12f, 0.07f, 0.99f}, {0.9f, 1, 1.5f}, 0.32f, Rgb(1.5f, 1.15f, 0.85f), Rgb(0.42f, 0.52f, 0.38f), 1}}};
  // clang-format on
  return entries.at(static_cast<int>(rock));
}

}  // namespace scarp
