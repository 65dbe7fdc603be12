// Sediment: flat valley floors, fans where side streams come out on them, and scree below cliffs. The floors
// are a direct fill that grows with drained area, and scree is a loose skin that slides to its angle of rest.
// The whole land is then lowered by as much as was laid down, so its volume is kept.
// Artefacts: no river terraces or deltas; scree is as smooth as a 256th of the longer side.
#include <array>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/landforms/coarse_terrain.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp::filters {
namespace {

constexpr double sediment_bytes = 16;

// Areas are shares of the longer side squared, and slopes are tangents.
constexpr float stream_area = 6e-4F;     // A smaller catchment carries no sediment.
constexpr float trunk_area = 0.04F;      // A larger catchment lays no deeper a floor.
constexpr float thickening = 0.09F;      // How fast a floor deepens upstream of its mouth.
constexpr float torrent_slope = 0.4F;    // A steeper stream deposits nothing.
constexpr float slope_smoothing = 0.6F;  // Smooths a stream's slope over a few cells.
constexpr float floor_slope = 0.015F;
constexpr float fan_slope = 0.15F;
constexpr float side_stream_share = 0.2F;  // Of the area of the stream that it joins, at most.

// In reliefs.
constexpr float buried_depth = 0.008F;     // Deeper hollows stay, for lakes.
constexpr float thin_cover = 0.006F;       // A thinner deposit lets the rock's roughness show.
constexpr float height_rounding = 0.003F;  // Rounds the corner where a deposit meets the rock.

/// A deposit settles by this share of its depth, so that a river keeps to the course of the one buried below.
constexpr double compaction = 0.08;
constexpr double most_compaction = 8e-4;  // In longer sides.

constexpr double collapse_share = 0.07;  // Of the relief.

/// 0 for the smallest stream, and 1 for a trunk.
float stream_size(float area) {
  return std::clamp(std::sqrt(std::sqrt(area / trunk_area)) - std::sqrt(std::sqrt(stream_area / trunk_area)),
                    0.0F, 1.0F) /
         (1 - std::sqrt(std::sqrt(stream_area / trunk_area)));
}

/// Each floor is climbed from its mouth, and runs level to the valley's sides.
Grid<float> floors(const CoarseTerrain::Streams& streams, float depth) {
  const auto& [filled, drainage] = streams;
  Grid<float> result = filled;
  const std::span<float> levels = result.values();
  std::vector<float> falls(levels.size());
  const std::vector<int>& order = drainage.downstream_order();
  for (auto sample = order.rbegin(); sample != order.rend(); ++sample) {
    const int below = drainage.receiver(*sample);
    if (below == *sample) continue;
    const float rock = filled.values()[*sample];
    const float run = drainage.distance_to_receiver(*sample);
    falls[*sample] = std::lerp((rock - filled.values()[below]) / run, falls[below], slope_smoothing);
    const float slackness = std::clamp(2 - 2 * falls[*sample] / torrent_slope, 0.0F, 1.0F);
    const float thickness = std::min(depth * slackness * stream_size(drainage.area(*sample)),
                                     levels[below] - filled.values()[below] + thickening * run);
    levels[*sample] = std::max(rock + thickness, levels[below] + floor_slope * run);
  }
  return result;
}

/// A side stream's fan has its apex where the stream has climbed a certain height above the floor it joins.
void add_fans(const CoarseTerrain& model, const Drainage& drainage, float height, Grid<float>& ground) {
  const Grid<float> before = ground;
  const std::span<const float> levels = before.values();
  std::vector<float> joined(levels.size(), NAN);  // The floor's level, for a stream that has no fan yet.
  const std::vector<int>& order = drainage.downstream_order();
  for (auto sample = order.rbegin(); sample != order.rend(); ++sample) {
    const int below = drainage.receiver(*sample);
    const float area = drainage.area(*sample);
    if (below == *sample || area < stream_area) continue;
    const float floor = area < side_stream_share * drainage.area(below) ? levels[below] : joined[below];
    const float rise = height * (1 + stream_size(area)) / 2;
    joined[*sample] = floor;
    if (!(levels[*sample] >= floor + rise)) continue;
    joined[*sample] = NAN;
    const float radius = rise / fan_slope;
    model.for_each_within(*sample, 2 * radius, [&](int other, float squared) {
      const float distance = std::sqrt(squared);
      const float toe = std::max(distance - radius, 0.0F);  // Beyond it the fan falls off quickly.
      ground.values()[other] = std::max(ground.values()[other], floor + rise - fan_slope * distance - toe);
    });
  }
}

/// Moves the top `skin` of the ground downhill until none of it lies steeper than `slope`.
void slide(const CoarseTerrain& model, float skin, float slope, Grid<float>& ground) {
  // With knight's moves a heap is round to 3%; with eight neighbours it would be an octagon.
  constexpr std::array<std::array<int, 2>, 8> steps = {
      {{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2}}};
  constexpr double most_visits = 1e7;
  constexpr float over_relaxation = 0.6F;  // 0.5 settles one pair exactly. More is quicker, but overshoots.
  const std::span<float> heights = ground.values();
  std::array<float, steps.size()> limits{};
  std::ranges::transform(steps, limits.begin(), [&](const auto& step) {
    return slope * model.cell() * std::sqrt(static_cast<float>(step[0] * step[0] + step[1] * step[1]));
  });
  std::vector<float> loose(heights.size(), skin);
  const int count = static_cast<int>(heights.size());
  for (int sweep = 0; sweep < most_visits / count; ++sweep) {
    float greatest = 0;
    for (int n = 0; n < count; ++n) {
      const int sample = sweep % 2 == 0 ? n : count - 1 - n;
      const int x = sample % ground.width();
      const int y = sample / ground.width();
      for (std::size_t way = 0; way < steps.size(); ++way) {
        const int other = model.at(x + steps[way][0], y + steps[way][1]);
        if (other < 0 || std::abs(heights[sample] - heights[other]) <= limits[way]) continue;
        const auto [low, high] =
            heights[sample] < heights[other] ? std::pair(sample, other) : std::pair(other, sample);
        const float moved =
            std::min(over_relaxation * (heights[high] - heights[low] - limits[way]), loose[high]);
        heights[high] -= moved;
        loose[high] -= moved;
        heights[low] += moved;
        loose[low] += moved;
        greatest = std::max(greatest, moved);
      }
    }
    if (greatest < limits[0] / 1000) return;
  }
}

/// The volume of the ground above `base`. A cell on the equator has an area of 1.
double volume_above(const Terrain& terrain, double base) {
  const int rows = terrain.heights.height();
  std::vector<double> sums(rows);
  parallel_for(rows, [&](int y) {
    for (const float height : terrain.heights.row(y)) sums[y] += height > base ? height - base : 0;
    if (terrain.domain == Domain::sphere) sums[y] *= latitude_of(y, rows).cos;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

class Sediment final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("floors", floors_, takes::number(0, 0.5),
          "How deep the largest valleys are filled, as a share of the relief. Deeper floors are wider.");
    p.add("fans", fans_, takes::number(0, 0.2), "The height of the largest fans, as a share of the relief.");
    p.add("scree", scree_, takes::number(0, 1), "How deep the rock is loose, as a share of the relief.");
    p.add(
        "angle", angle_, takes::number(5, 60, Unit::degrees),
        "The steepest that scree lies. With no cell size, the longer side counts as five times the relief.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, sediment_bytes);
    const HeightRange range = height_range(terrain.heights);
    const double base = terrain.sea_level.value_or(range.min);
    if (range.max <= base || range.span() == 0) return;
    const double volume = volume_above(terrain, base);
    const CoarseTerrain model(terrain, request);
    lay(model, settled(model), base, terrain);
    const double kept = volume / volume_above(terrain, base);
    for (float& height : terrain.heights.values()) {
      if (height > base) height = static_cast<float>(base + (height - base) * kept);
    }
  }

 private:
  Grid<float> settled(const CoarseTerrain& model) const {
    constexpr double floor_softening =
        1.3;  // Cells. It hides the steps between one stream's strip and the next.
    const float relief = model.relief();
    const CoarseTerrain::Streams streams = model.streams(model.heights());
    Grid<float> fill = floors(streams, static_cast<float>(floors_) * relief);
    add_fans(model, streams.drainage, static_cast<float>(fans_) * relief, fill);
    Grid<float> thickness = fill;
    for (std::size_t n = 0; n < fill.values().size(); ++n) {
      const float hollow = streams.filled.values()[n] - model.heights().values()[n];
      fill.values()[n] -= std::max(hollow - buried_depth * relief, 0.0F);
      thickness.values()[n] = fill.values()[n] - model.heights().values()[n];
    }
    fill = model.smoothed(fill, floor_softening);
    thickness = model.smoothed(thickness, floor_softening);
    Grid<float> ground = model.heights();
    for (std::size_t n = 0; n < fill.values().size(); ++n) {
      const float share = std::min(thickness.values()[n] / (thin_cover * relief), 1.0F);
      ground.values()[n] += share * std::max(fill.values()[n] - ground.values()[n], 0.0F);
    }
    const portable::UnitVector rest = portable::turn(angle_ / 360);
    slide(model, static_cast<float>(scree_) * relief, static_cast<float>(rest.sin / rest.cos), ground);
    return ground;
  }

  /// What slid away is taken off the terrain, which keeps its detail there. What was laid down buries it.
  static void lay(const CoarseTerrain& model, const Grid<float>& ground, double base, Terrain& terrain) {
    constexpr float sinking = 3;  // In `thin_cover`s: where nothing was laid, the cover is below every gully.
    const float thin = thin_cover * model.relief();
    Grid<float> cover = ground;
    Grid<float> loss = ground;
    for (std::size_t n = 0; n < ground.values().size(); ++n) {
      const float gain = ground.values()[n] - model.heights().values()[n];
      const float bareness = std::clamp(1 - gain / thin, 0.0F, 1.0F);
      cover.values()[n] -= sinking * thin * bareness * bareness;
      loss.values()[n] = std::max(-gain, 0.0F);
    }
    // Ground that is lowered by this much has collapsed, and keeps none of its detail.
    const double collapse_depth = collapse_share * model.relief();
    const Grid<float> smooth = model.upsampled(ground);
    cover = model.upsampled(cover);
    loss = model.upsampled(loss);
    const auto lowest_land = std::nextafter(static_cast<float>(base), HUGE_VALF);
    for_each_row(terrain.heights.height(), {}, [&](int y) {
      for (int x = 0; x < terrain.heights.width(); ++x) {
        float& height = terrain.heights(x, y);
        if (!(height > base) && (terrain.sea_level || std::isnan(height))) continue;
        const double collapse = std::min(std::max(loss(x, y) / collapse_depth - 0.5, 0.0), 1.0);
        const double rock =
            std::lerp(model.height_of(height) - loss(x, y), static_cast<double>(smooth(x, y)), collapse);
        const double top = cover(x, y) - std::min(compaction * (cover(x, y) - rock), most_compaction);
        height =
            std::max(model.own_height(rounded_max(rock, top, height_rounding * model.relief())), lowest_land);
      }
    });
  }

  double floors_ = 0.05;
  double fans_ = 0.035;
  double scree_ = 0.025;
  double angle_ = 34;
};

}  // namespace

FilterEntry sediment() {
  return {
      {"sediment", "Lays flat valley floors, fans at the mouths of side streams, and scree below cliffs."},
      make<Sediment>};
}

}  // namespace scarp::filters
