#include "scarp/render/shapes/planet_detail.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/stripes.hpp"

namespace scarp {
namespace {

constexpr int most_coarse_rows = 128;

constexpr float roughening = 2.2f;
constexpr float octave_ratio = 5.3f;
constexpr float octave_decline = 0.21f;
constexpr float finest_size = 4e-6f;  // Single precision holds no more.

constexpr Span shore_altitudes{0.02f, 0.08f};
constexpr float coast_size = 0.03f;
constexpr float coast_variety = 0.6f;  // A logarithm.

constexpr float chain_size = 0.12f;
constexpr float chain_height = 0.4f;
constexpr float chain_width = 0.42f;  // In deviations of its noise.
constexpr float plain_calm = 0.75f;
constexpr float widest_valley = 0.04f;
constexpr int valley_octaves = 9;
constexpr float valley_depth = 8.5f;  // Over its spacing.
constexpr float valley_decline = 0.93f;
constexpr float ridges_a_patch = 1.4f;  // How many run side by side before they fork or end.
constexpr float lowland_relief = 0.38f;
constexpr float lowland_variety = 0.7f;  // A logarithm.

// Folds run along a chain. Where they and it lift the ground above 0, ranges stand out of level basins.
constexpr float fold_ratio = 3.6f;
constexpr float largest_fold = 0.035f;
constexpr float first_shear = 0.3f;  // How far it is drawn out.
constexpr float shear_decline = 0.5f;
constexpr float first_fold_weight = 0.45f;
constexpr float fold_decline = 0.72f;
constexpr float fold_bend = 0.3f;  // Of its size, by which it bends the next.
constexpr float chain_uplift = 3;
constexpr float least_upland = 0.12f;
constexpr float plateau_uplift = 0.8f;
constexpr float basin_depth = 0.78f;
constexpr float most_uplift = 0.5f;  // So that even the highest ground has basins.
constexpr float fold_relief = 0.2f;
constexpr float fold_shading = 1.7f;

Vec3 along_ground(const Vec3& vector, const Vec3& up) { return vector - up * vector.dot(up); }

}  // namespace

Grid<float> coarse_altitudes(const Grid<float>& heights, HeightRange land) {
  const int rows = std::min(heights.height(), most_coarse_rows);
  Grid<float> coarse({std::min(heights.width(), 2 * rows), rows});
  const double scale = land.span() > 0 ? 1 / land.span() : 0;
  parallel_for(rows, [&](int row) {
    std::vector<float> counts(coarse.width());
    for (int y = row * heights.height() / rows; y < (row + 1) * heights.height() / rows; ++y) {
      for (int x = 0; x < heights.width(); ++x) {
        const int column = x * coarse.width() / heights.width();
        const float altitude =
            std::isnan(heights(x, y)) ? 0 : static_cast<float>((1. * heights(x, y) - land.min) * scale);
        coarse(column, row) += (altitude - coarse(column, row)) / ++counts[column];
      }
    }
  });
  return coarse;
}

PlanetDetail::PlanetDetail(const Terrain& terrain, HeightRange land, float strength, Weathering weathering)
    : broad_(std::make_shared<Terrain>(Terrain{coarse_altitudes(terrain.heights, land), Domain::sphere}), 0,
             0),
      spacing_(pi / static_cast<float>(terrain.heights.height())),
      strength_(strength),
      weathering_(weathering) {
  const Grid<float>& heights = terrain.heights;
  double sum = 0;
  double count = 1;
  for (int y = 1; y < heights.height(); y += 1 + heights.height() / most_coarse_rows) {
    for (int x = 0; x < heights.width(); ++x) {
      const double rise = std::abs(1. * heights(x, y) - heights(x, y - 1));
      if (!std::isnan(rise)) std::tie(sum, count) = std::pair(sum + rise, count + 1);
    }
  }
  if (land.span() > 0) step_ = static_cast<float>(sum / count / land.span());
}

PlanetDetail::Offset PlanetDetail::roughness(const Vec3& direction, float altitude, float footprint) const {
  constexpr float widest_swing = 4;  // Deviations.
  Offset offset;
  float height = roughening * strength_ * step_;
  if (altitude < -widest_swing * height) return offset;
  // Waves smooth some coasts into long beaches, and the sea drowns the valleys of others.
  if (const float shore = smoothstep(shore_altitudes.reversed(), std::abs(altitude));
      shore > 0 && weathering_ != Weathering::none)
    height *=
        std::exp(coast_variety * shore * (std::tanh(2 * noise_.at(direction, coast_size).level) - 0.5f));
  float size = spacing_ / 2;
  while (size > std::max(footprint / 7, finest_size)) {
    const SolidNoise::Value noise = noise_.seen_at(direction, size, footprint);
    offset.rise += height * noise.level;
    offset.gradient += noise.slope * (SolidNoise::steepness * height / size);
    size /= octave_ratio;
    height *= octave_decline;
  }
  offset.gradient = along_ground(offset.gradient, direction);
  return offset;
}

SolidNoise::Value PlanetDetail::folded(const Vec3& direction, const SolidNoise::Value& fold,
                                       float footprint) const {
  constexpr Vec3 grain(2.4f, -1.8f, 0.9f);  // Gives them a direction where `fold` is flat.
  const float level = fold.level + direction.dot(grain);
  const Vec3 across = fold.slope * (SolidNoise::steepness / chain_size) + grain;
  SolidNoise::Value sum;
  float size = largest_fold;
  float shear = first_shear;
  float weight = first_fold_weight;
  Vec3 place = direction;
  while (size > std::max(footprint / 7, finest_size)) {
    const SolidNoise::Value noise =
        noise_.seen_at(sheared(place, shear * level), size, footprint * (1 + 2 * shear));
    sum.level += weight * noise.level;
    sum.slope += (noise.slope + across * (shear * noise.slope.dot(shear_axis))) *
                 (weight * SolidNoise::steepness / size) * std::sqrt(size / largest_fold);
    place += noise.slope * (size * fold_bend);
    size /= fold_ratio;
    shear *= shear_decline;
    weight *= fold_decline;
  }
  sum.slope = along_ground(sum.slope, direction);
  return sum;
}

void PlanetDetail::add_ranges(const Vec3& direction, const SphericalUv& uv, float altitude, float footprint,
                              Offset& offset) const {
  if (weathering_ == Weathering::none) return;
  // Chains run along the lines where a noise is 0, wherever the terrain itself is high.
  const float upland = strength_ * smoothstep(0.02f, 0.45f, blend(altitude, broad_.height(uv), 0.7f));
  const SolidNoise::Value fold = noise_.at(direction, chain_size);
  // Where the noise is nearly level, its line would spread into a plateau.
  const float width =
      chain_width * std::min(0.25f + 0.6f * along_ground(fold.slope, direction).length(), 1.3f);
  const float chain = 1 / (1 + squared(fold.level / width));
  const Vec3 flank =
      along_ground(fold.slope, direction) * (-2 / squared(width) * fold.level * squared(chain) *
                                             SolidNoise::steepness / chain_size * chain_height * upland);
  const float shore = smoothstep(0, 0.05f, altitude);
  const SolidNoise::Value folds = folded(direction, fold, footprint);
  const float uplift = std::min(chain_uplift * chain * std::sqrt(upland + least_upland * strength_) +
                                    plateau_uplift * upland - basin_depth,
                                most_uplift) +
                       folds.level;
  offset.massif = smoothstep(-0.1f, 0.35f, uplift) * std::min(strength_ * 2, 1.f);
  const float fold_height = fold_relief * strength_ * offset.massif * shore;
  offset.rise += chain_height * upland * (chain - 0.6f) * shore + fold_height * uplift;
  offset.gradient = offset.gradient * (1 - plain_calm * strength_ * (1 - offset.massif)) +
                    flank * (shore / 2) + folds.slope * (fold_height * fold_shading);

  // As on a plane, each octave of valleys runs down the slope that the larger ones left.
  Vec3 slope = broad_.gradient(direction, uv, -infinity, 1) + flank + folds.slope * fold_height;
  const float ruggedness = std::min(lowland_relief * std::exp(lowland_variety * fold.slope.x) * strength_ +
                                        offset.massif * (0.3f + 1.5f * upland * chain),
                                    1.f);
  float depth = valley_depth * ruggedness * shore;
  float spacing = widest_valley;
  for (int octave = 0; octave < valley_octaves && spacing > 1.5f * footprint; ++octave) {
    const float shown = smoothstep(1.5f * footprint, 3 * footprint, spacing);
    const Vec3 across = direction.cross(slope) / (slope.length() + 1e-9f);
    const Vec2 wave = stripes(direction / (ridges_a_patch * spacing), across * ridges_a_patch);
    const float rib = zigzag(wave.x);
    const Vec3 side = across * (-4 * depth * shown * std::clamp(2 * wave.y, -1.f, 1.f));
    offset.rise += depth * spacing * shown * rib / 2;
    offset.crease -= shown * rib * std::sqrt(ruggedness / (2 + 1.4f * static_cast<float>(octave)));
    // A valley hundreds of kilometres wide has gentle sides.
    offset.gradient += side * blend(0.33f, 0.52f, std::sqrt(spacing / widest_valley));
    slope += side / 2;
    depth *= valley_decline * (0.55f + 0.55f * saturated(1.6f * std::abs(wave.y)));
    spacing /= 2;
  }
}

}  // namespace scarp
