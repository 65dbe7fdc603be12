#include "scarp/render/scouting/scores.hpp"

namespace scarp {
namespace {

// Distances, where the terrain is 2 across.
constexpr float too_close = 0.1f;
constexpr float clear_of_the_generator = 0.45f;

constexpr int depth_bins = 8;  // Each is `bin_ratio` times as far as the last, from `too_close`.
constexpr float bin_ratio = 1.7f;
constexpr float layer_jump = 1.3f;  // The ratio of depths across a ridge that stands before another.

/// One thing that a picture should have. With none of it, the score falls to `without`.
struct Wish {
  float met;
  float without;
};

float score_of(std::initializer_list<Wish> wishes) {
  float score = 1;
  for (const auto& [met, without] : wishes) score *= blend(without, 1.f, met);
  return score;
}

/// Rises from 0 toward 1, and is half way at `half`.
float plenty(float amount, float half) { return std::max(amount, 0.f) / (std::max(amount, 0.f) + half); }

/// Shares of the picture.
struct Accumulators {
  float sky = 0;
  float water = 0;
  float land = 0;
  float scenery = 0;
  float high = 0;
  float blocked = 0;  ///< By near land, which counts for more the higher in the picture it is.
  float edges = 0;
  std::array<float, depth_bins> depths{};
};

Accumulators accumulators_of(const Grid<DepthPixel>& picture, const CoarseLand& land) {
  Accumulators sum;
  const float pixel = 1 / static_cast<float>(picture.size().area());
  for (int row = 0; row < picture.height(); ++row) {
    const float up = 1 - static_cast<float>(row) / static_cast<float>(picture.height());
    for (int column = 0; column < picture.width(); ++column) {
      const DepthPixel& seen = picture(column, row);
      (seen.distance == infinity ? sum.sky : seen.is_water ? sum.water : sum.land) += pixel;
      if (seen.distance == infinity || seen.is_water) continue;
      if (seen.is_scenery) sum.scenery += pixel;
      sum.high +=
          pixel * smoothstep(0.4f, 0.8f, (seen.point.z - land.shore()) / (land.summit() - land.shore()));
      sum.blocked += pixel * smoothstep(clear_of_the_generator, too_close, seen.distance) * (0.3f + 4 * up);
      const float above = row > 0 ? picture(column, row - 1).distance : infinity;
      if (above < infinity && above > layer_jump * seen.distance) sum.edges += pixel;
      const float bin = std::log(std::max(seen.distance / too_close, 1.f)) / std::log(bin_ratio);
      sum.depths.at(std::min(static_cast<int>(bin), depth_bins - 1)) += pixel;
    }
  }
  return sum;
}

/// How many bins of depth the land fills, in effect.
float depth_spread(const Accumulators& sum) {
  float entropy = 0;
  for (const float share : sum.depths)
    entropy -= share > 0 ? share / sum.land * std::log(share / sum.land) : 0;
  return std::exp(entropy);
}

/// As shares of the picture.
struct Peak {
  float off_centre;
  float prominence;  ///< Over the higher of the lowest points of the skyline on each side.
  float headroom;
};

Peak peak_of(const Grid<DepthPixel>& picture) {
  std::vector<float> sky(picture.width());
  for (int column = 0; column < picture.width(); ++column) {
    for (int row = 0; row < picture.height() && picture(column, row).distance == infinity; ++row)
      sky[column] += 1 / static_cast<float>(picture.height());
  }
  const auto top = std::ranges::min_element(sky);
  return {std::abs((static_cast<float>(top - sky.begin()) + 0.5f) / static_cast<float>(sky.size()) - 0.5f),
          std::min(*std::max_element(sky.begin(), top + 1), *std::max_element(top, sky.end())) - *top, *top};
}

bool is_overcast(const Volume& cloud, const Ray& to_sun) {
  constexpr float lowest_sun = 0.12f;  // The sine of its elevation. From lower, cloud casts little shadow.
  constexpr float coarseness = 0.02f;
  if (to_sun.direction.z < lowest_sun) return false;
  float depth = 0;
  for (auto [along, end] = cloud.bounds().clip(to_sun); along < end && depth < 1;) {
    const Volume::MediumSample sample = cloud.medium_sample({to_sun.at(along), to_sun.direction}, coarseness);
    depth += sample.extinction * sample.length;
    along += sample.length;
  }
  return depth >= 1;
}

}  // namespace

float view_score(const Grid<DepthPixel>& picture, const CoarseLand& land) {
  const Accumulators sum = accumulators_of(picture, land);
  if (sum.land == 0) return 0;
  const Peak peak = peak_of(picture);
  return score_of({{1 - plenty(sum.blocked, 0.14f), 0},
                   {smoothstep(0.05f, 0.38f, sum.land), 0.05f},
                   {smoothstep(0.03f, 0.2f, peak.headroom), 0.15f},
                   {plenty(peak.prominence, 0.07f), 0.35f},
                   {smoothstep(0.45f, 0.22f, peak.off_centre), 0.7f},
                   {plenty(sum.high, 0.03f), 0.35f},
                   {smoothstep(1, 5, depth_spread(sum)), 0.4f},
                   {plenty(sum.edges, 0.025f), 0.5f},
                   {smoothstep(0, 0.14f, sum.water) * smoothstep(0.5f, 0.28f, sum.water), 0.62f},
                   {smoothstep(0.6f, 0.1f, sum.scenery / sum.land), 0.4f}});
}

float light_score(const Grid<DepthPixel>& picture, const CoarseLand& land, const Volume* cloud,
                  const Vec3& sun) {
  constexpr float grazing = 0.25f;  // A cosine, below which ground is nearly as dark as shade.
  // Shade gathers the ground into masses, where a front light shows it as a crumple.
  constexpr float best_lit = 0.62f;
  Vec3 lit(0);  // The land with no cloud, the same with it, and then that weighed toward the peaks.
  Vec3 whole(1e-6f);
  for (const DepthPixel& seen : picture.values()) {
    if (seen.distance == infinity || seen.is_water) continue;
    const Vec3 weights(
        1, 1, squared(squared(saturated((seen.point.z - land.shore()) / (land.summit() - land.shore())))));
    const float cosine = land.sunlit(seen.point, sun);
    const float clear = cosine > 0 && !(cloud && is_overcast(*cloud, {seen.point, sun})) ? 1 : 0;
    lit += weights * Vec3(1, clear, clear) * saturated(cosine / grazing);
    whole += weights;
  }
  lit /= whole;
  return score_of({{smoothstep(best_lit + 0.55f, best_lit + 0.05f, lit.x), 0.3f},
                   {smoothstep(0.05f, best_lit, lit.y), 0.3f},
                   {smoothstep(0.1f, best_lit, lit.z), 0.5f}});
}

}  // namespace scarp
