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

/// Calls `visit(place, dice)` for each of some random places that lies in a patch. Each `storey` has its own.
template <class Visit>
void scatter(const GroundPatch& patch, int storey, float per_area, const Visit& visit) {
  constexpr int places_per_block = 16;  // Each at random, so that they clump and leave gaps.
  const float block = std::sqrt(places_per_block / per_area);
  const auto block_at = [&](float at) { return static_cast<int>(std::floor(at / block)); };
  for (int y = block_at(patch.corner.y); y <= block_at(patch.corner.y + patch.side); ++y) {
    for (int x = block_at(patch.corner.x); x <= block_at(patch.corner.x + patch.side); ++x) {
      const std::uint64_t key = hash(storey, x, y);
      for (int place = 1; place <= places_per_block; ++place) {
        const std::uint64_t dice = mix(key + place);
        const Vec2 at = (Vec2(Imath::V2i(x, y)) + Vec2(die(dice, 0), die(dice, 1))) * block;
        const Vec2 within = at - patch.corner;
        if (std::min(within.x, within.y) >= 0 && std::max(within.x, within.y) < patch.side) visit(at, dice);
      }
    }
  }
}

/// The footprint, at most `wished`, within which the patches have no more than `most` places.
inline float reach_for(const std::vector<GroundPatch>& patches, float per_area, float wished, double most,
                       bool GroundPatch::*counts = &GroundPatch::is_in_picture) {
  constexpr float shrinking = 0.9f;
  constexpr float nothing = 1e-9f;
  const auto places_within = [&](float footprint) {
    double area = 0;
    for (const GroundPatch& patch : patches)
      area += patch.*counts && patch.footprint < footprint ? squared(patch.side) : 0;
    return area * per_area;
  };
  while (places_within(wished) > most) {
    // Even the patch under the camera is too large, as where a thing is below what a float can tell apart.
    if (wished < nothing) return 0;
    wished *= shrinking;
  }
  return wished;
}

template <class T>
void move_onto(std::vector<T>& all, std::vector<T>& part) {
  all.insert(all.end(), part.begin(), part.end());
  part = std::vector<T>();
}

}  // namespace scarp
