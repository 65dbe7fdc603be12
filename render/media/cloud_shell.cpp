#include "scarp/render/media/cloud_shell.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/air_masses.hpp"

namespace scarp {
namespace {

constexpr int most_rows = 1600;
constexpr Size air_mass_raster{640, 320};

// Radians.
constexpr float system_size = 0.04f;
constexpr float anvil_size = 0.045f;
constexpr float streak_size = 0.007f;
constexpr float patch_size = 0.0027f;
constexpr float largest_heap = 0.0052f;
constexpr float smallest_heap = 2e-5f;

constexpr int eddy_octaves = 5;
constexpr float eddy_ratio = 2.4f;
constexpr float eddy_reach = 0.3f;  // Of its size.
// Of each octave of eddies, in a sheet and in shallow cumulus.
constexpr std::array<float, eddy_octaves> sheet_weights = {0.62f, 0.42f, 0.27f, 0.2f, 0.15f};
constexpr std::array<float, eddy_octaves> broken_weights = {0.62f, 0.42f, 0.18f, 0.16f, 0.15f};
constexpr float arc_weight = 0.55f;  // Cumulus gathers in arcs, where the gusts from showers meet.
constexpr float zonal_stretch = 1.5f;
constexpr float youth = 0.36f;  // The share of its stretching that each smaller form has escaped.

constexpr float streak_length = 3.5f;  // In their widths.
constexpr float fibre_shear = 0.35f;   // Radians, from the edge of a front to its middle.
constexpr float fibre_depth = 0.42f;
constexpr float grain = 0.22f;  // At every size, even in a sheet.
constexpr float heap_ratio = 3.4f;
constexpr float heap_gain = 1.05f;  // Of each size's height, beside the last's.
constexpr float least_heap = 0.15f;
constexpr float thermal_height = 18;
constexpr float anvil_height = 7;
constexpr float scrap_depth = 0.13f;   // Beside the thickest veil's.
constexpr float scrap_variety = 0.9f;  // A logarithm.
constexpr float first_heap = 0.55f;    // Of its height: the weather has forms of that size too.
constexpr float clear_margin = 3.2f;   // Deviations outside the edge, beyond which no heap shows.
// Outside the edge lie scraps too small to see, which thin to nothing over some deviations.
constexpr float crisp_fringe = 0.42f;
constexpr float hazy_fringe = 1.3f;
constexpr float sheet_fringe = 1.8f;  // Beside that of heaps: its edge is feathered.
constexpr float hazy_footprint = 3e-3f;
constexpr float desert_clearing = 1.3f;
constexpr float edge_depth = 3.39f;  // The optical depth that reflects a quarter.
constexpr float top_slope = 0.2f;
constexpr float heap_roughness = 0.2f;  // A power of size.

/// From 0 to 1. Ice streams off the tops of fronts and storms, in long fibres.
float cirrus_at(const Vec3& origin, float cloudiness) {
  const SolidNoise& noise = SolidNoise::shared();
  const SolidNoise::Value stream = noise.at({origin.y, origin.x, 2 * origin.z}, system_size);
  const Vec3 fibre = Vec3(origin.x, origin.y, 4.5f * origin.z) + stream.slope * (3 * streak_size);
  return squared(smoothstep(-0.4f, 2.4f,
                            0.8f * stream.level + 0.2f * noise.at(fibre, streak_size).level +
                                0.35f * noise.at(fibre, 4 * streak_size).level +
                                0.25f * noise.at(fibre + stream.slope * streak_size, patch_size).level +
                                0.12f * noise.at(origin, patch_size / 2).level + 0.6f * cloudiness));
}

/// Noise that is drawn out along the lines where `front` is level.
float fibres_at(const Vec3& direction, float front, float footprint) {
  const SolidNoise& noise = SolidNoise::shared();
  const Vec3 place = direction + Vec3(0.6f, 0.48f, 0.64f) * (fibre_shear * front);
  return fibre_depth * std::sqrt(saturated(front)) *
         (noise.at(place, 3 * streak_size).level +
          0.7f * noise.seen_at(place, streak_size, 3 * footprint).level);
}

/// The wind has drawn out the broad forms that it carried from `origin`, and eddies of each size draw out
/// those smaller than themselves. Where the air is broken into `cells`, the forms are young, and keep their
/// shape.
float carried_texture(const Vec3& origin, const Vec3& direction, float cells) {
  const SolidNoise& noise = SolidNoise::shared();
  Vec3 place = origin;
  float sum = 0;
  float size = system_size;
  for (int octave = 0; octave < eddy_octaves; ++octave) {
    const SolidNoise::Value eddy = noise.at({place.x, place.y, zonal_stretch * place.z}, size);
    sum += blend(sheet_weights[octave], broken_weights[octave], cells) * eddy.level;
    if (octave == 2) sum += arc_weight * cells * (0.7f - std::min(std::abs(eddy.slope.z), 1.3f));
    place += direction.cross(eddy.slope) * (size * blend(eddy_reach, 0.7f * eddy_reach, cells));
    place = blend(place, direction, youth);
    size /= eddy_ratio;
  }
  // Sheets are combed out along the wind, which is mostly east or west.
  const float streak = noise.at({place.x, place.y, streak_length * place.z}, streak_size).level;
  return sum + blend(0.3f, 0.15f, cells) * streak;
}

}  // namespace

CloudShell::CloudShell(const CloudSettings& settings, float footprint, const Aridity& aridity)
    : shape_(cloud_entry(settings.kind).shell),
      radius_(1 + std::max(static_cast<float>(settings.base.value_or(shape_.height)), 0.f) /
                      Atmosphere::earth_radius),
      footprint_(footprint),
      fringe_(blend(crisp_fringe, hazy_fringe, saturated(std::sqrt(footprint / hazy_footprint)))) {
  const int rows = static_cast<int>(std::clamp(pi / footprint, 64.f, 1.f * most_rows));
  // Close up, the raster is too coarse to hold even the largest.
  baked_heap_ = rows < most_rows ? largest_heap / 2 : 2 * largest_heap;
  const AirMasses masses(settings.seed);
  cells_ = Grid<float>(air_mass_raster);
  Grid<float> cloudiness(air_mass_raster);
  Grid<float> convection(air_mass_raster);
  Grid<float> fronts(air_mass_raster);
  std::array origins = {cells_, cells_, cells_};
  const auto each_sample = [](Size size, const auto& visit) {
    parallel_for(size.height, [&](int row) {
      for (int column = 0; column < size.width; ++column)
        visit(column, row, direction_of({1. * column, 1. * row}, size));
    });
  };
  each_sample(air_mass_raster, [&](int column, int row, const Vec3& direction) {
    const AirMass air = masses.at(direction);
    cloudiness(column, row) = air.cloudiness - desert_clearing * aridity(direction);
    cells_(column, row) = air.cells;
    convection(column, row) = air.convection;
    fronts(column, row) = air.front;
    for (int axis = 0; axis < 3; ++axis) origins[axis](column, row) = air.origin[axis];
  });
  weather_ = veil_ = Grid<float>({2 * rows, rows});
  const float veil_depth = edge_depth * std::min(2.5f * static_cast<float>(settings.coverage), 0.45f);
  each_sample(weather_.size(), [&](int column, int row, const Vec3& direction) {
    const SphericalUv uv((Vec2(Imath::V2i(column, row)) + Vec2(0.5f)) / to_vec2(weather_.size()));
    const AirMass air{uv.on(cloudiness),
                      uv.on(cells_),
                      uv.on(convection),
                      uv.on(fronts),
                      {uv.on(origins[0]), uv.on(origins[1]), uv.on(origins[2])}};
    const Vec3 gust = noise_.at(direction, streak_size).slope;
    const float anvils =
        air.convection * anvil_height * billows_.at((direction + gust * patch_size) / anvil_size);
    const float fibres =
        (1 - std::abs(air.cells)) * fibres_at(direction + gust * (patch_size / 2), air.front, footprint);
    const float weather = air.cloudiness + anvils + fibres +
                          heaps(direction, uv, {baked_heap_, infinity}, 0) +
                          carried_texture(air.origin, direction, std::abs(air.cells));
    weather_(column, row) = weather;
    // Even clear air has some cumulus that is too small to see, in streets along the wind.
    const float streets =
        noise_.at(direction * Vec3(1, 1, 3) + gust * streak_size, streak_size / 3).level / 2 +
        noise_.seen_at(direction, patch_size / 5, footprint).level;
    const float scraps = scrap_depth * std::abs(air.cells) * std::exp(scrap_variety * (weather + streets));
    // The cold air behind a front is sinking, and has no high cloud.
    const float cirrus =
        smoothstep(-0.6f, 0.1f, air.cells) *
        cirrus_at(blend(air.origin, direction, youth), air.cloudiness + air.convection + fibres);
    veil_(column, row) = veil_depth * std::tanh(cirrus + scraps);
  });
  constexpr int points = 20000;
  // Thermals rise only in clear air, so what a level covers depends on the level before it.
  constexpr int rounds = 5;
  for (int round = 0; round < rounds; ++round) {
    std::vector<float> values(points);
    parallel_for(points, [&](int index) {
      const Vec3 direction = evenly_spread(index, points);
      values[index] = inside(direction, SphericalUv(direction));
    });
    level_ += covering_level(std::move(values), static_cast<float>(settings.coverage), 1);
  }
}

float CloudShell::inside(const Vec3& direction, const SphericalUv& uv) const {
  const float broad = uv.on(weather_) - level_;
  return broad < -clear_margin
             ? broad
             : broad + heaps(direction, uv, {footprint_, baked_heap_}, smoothstep(0.2f, -0.6f, broad));
}

float CloudShell::heaps(const Vec3& direction, const SphericalUv& uv, Span sizes, float openness) const {
  if (sizes.leave / 2 <= sizes.enter) return 0;
  const SolidNoise::Value patch = noise_.at(direction, largest_heap / 2);
  const float cells = uv.on(cells_);
  float height = shape_.heaps * cells * std::max(0.85f + 0.35f * patch.level, 0.2f);
  // Fields of small cumulus reach far out into clear air.
  const float thermals =
      openness == 0
          ? 0
          : thermal_height * shape_.heaps * openness *
                smoothstep(-0.5f, 1.5f, noise_.at(direction, streak_size).level + 0.5f * patch.level);
  float sum = 0;
  float size = largest_heap;
  Vec3 place = direction + patch.slope * (largest_heap / 16);
  while (size > std::max(sizes.enter, smallest_heap)) {
    if (size < sizes.leave) {
      const float billow = billows_.at(place / size);
      const float thermal = size < largest_heap ? thermals * squared(std::max(billow, 0.f)) : 0;
      sum += smoothstep(footprint_, 1.6f * footprint_, size) *
                 (height * billow * (size == largest_heap ? first_heap : 1) + thermal) +
             grain * blend(0.4f, 1.f, std::abs(cells)) * noise_.seen_at(place, size / 5, footprint_).level;
    }
    place = {place.y, place.z, place.x};
    height = std::max(std::abs(height), least_heap * shape_.heaps) * heap_gain;
    size /= heap_ratio;
  }
  return sum;
}

float CloudShell::opacity(const Vec3& direction) const {
  // Optical depths are lognormal.
  // Of the logarithm, for each unit of the kind's own depth: in a sheet, and in shallow cumulus.
  constexpr Span spread{0.24f, 0.2f};
  const SphericalUv uv(direction);
  const float within = inside(direction, uv);
  const float cells = std::abs(uv.on(cells_));

  const float fringe = fringe_ * blend(sheet_fringe, 1.f, cells);
  const float depth =
      edge_depth * (within < 0 ? squared(squared(std::max(1 + within / fringe, 0.f)))
                               : std::exp(blend(spread.enter, spread.leave, cells) * shape_.depth * within));
  return 1 - droplets::diffused(std::max(depth, uv.on(veil_)));
}

float CloudShell::lit(const Vec3& direction, const Vec3& sun) const {
  constexpr float wrap = 0.04f;  // Its sides are lit a little past the terminator.
  const float cosine = direction.dot(sun);
  // Its tops are rough at every scale, so they are shaded by their rise over a few pixels. A small rise
  // hardly shows, since light leaks through it.
  const float step = std::max(3 * footprint_, smallest_heap);
  const auto top = [&](const Vec3& at) { return std::max(inside(at, SphericalUv(at)), 0.f); };
  const float rise = (top(unit(direction + (sun - direction * cosine) * step)) - top(direction)) *
                     std::pow(largest_heap / step, heap_roughness);
  return saturated(blend(cosine, 1.f, wrap) -
                   top_slope * std::tanh(rise * std::abs(rise)) * smoothstep(-0.1f, 0.15f, cosine));
}

}  // namespace scarp
