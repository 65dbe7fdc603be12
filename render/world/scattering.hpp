// Random places on the ground, for plants and rocks. They are the same however the ground is cut into
// patches.
#pragma once

#include "scarp/core/hash.hpp"
#include "scarp/render/shapes/patches.hpp"

namespace scarp {

/// One of eight numbers from 0 to 1.
inline float die(std::uint64_t dice, int which) {
  return static_cast<float>(static_cast<int>(dice >> (8 * which)) & 255) / 256;
}

/// Calls `visit(place, dice)` for each of some random places that lies in a square. Each `key` has its own.
template <class Visit>
void scatter(const Vec2& corner, float side, int key, float per_area, const Visit& visit) {
  constexpr int places_per_block = 16;  // Each at random, so that they clump and leave gaps.
  const float block = std::sqrt(places_per_block / per_area);
  const auto block_at = [&](float at) { return static_cast<int>(std::floor(at / block)); };
  for (int y = block_at(corner.y); y <= block_at(corner.y + side); ++y) {
    for (int x = block_at(corner.x); x <= block_at(corner.x + side); ++x) {
      const std::uint64_t first = hash(key, x, y);
      for (int place = 1; place <= places_per_block; ++place) {
        const std::uint64_t dice = mix(first + place);
        const Vec2 at = (Vec2(Imath::V2i(x, y)) + Vec2(die(dice, 0), die(dice, 1))) * block;
        const Vec2 within = at - corner;
        if (std::min(within.x, within.y) >= 0 && std::max(within.x, within.y) < side) visit(at, dice);
      }
    }
  }
}

/// The places of one kind of thing, as far off as a camera can tell it.
struct Scatter {
  int key;
  float per_area;
  float last_footprint;
  Visibility least_visibility = Visibility::direct;

  bool reaches(const GroundPatch& patch) const {
    return patch.visibility >= least_visibility && patch.footprint < last_footprint;
  }

  /// The same, drawn in until the ground has no more than `most` places.
  Scatter limited(const PatchMeshes& ground, double most) const {
    constexpr float shrinking = 0.9f;
    constexpr float nothing = 1e-9f;
    Scatter less = *this;
    const auto places = [&] {
      double area = 0;
      for (const GroundPatch& patch : ground.patches()) area += less.reaches(patch) ? squared(patch.side) : 0;
      return area * per_area;
    };
    // Even the patch under the camera may be too large, as where a thing is below what a float can tell
    // apart.
    while (places() > most) less.last_footprint *= less.last_footprint < nothing ? 0 : shrinking;
    return less;
  }

  /// Calls `visit(point, dice)` for each place on one patch.
  template <class Visit>
  void over(const PatchMeshes& ground, int index, const Visit& visit) const {
    const GroundPatch& patch = ground.patches()[index];
    if (!reaches(patch)) return;
    scatter(patch.corner, patch.side, key, per_area, [&](const Vec2& at, std::uint64_t dice) {
      visit(ground.at(index, (at - patch.corner) / patch.cell()), dice);
    });
  }
};

template <class T>
void move_onto(std::vector<T>& all, std::vector<T>& part) {
  all.insert(all.end(), part.begin(), part.end());
  part = std::vector<T>();
}

}  // namespace scarp
