#include "scarp/render/shapes/topography.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

constexpr float steepest_real_range = 0.66f;  // Its mean slope.
constexpr float deviation_per_mean_size = 1.25f;
constexpr float greatest_hollowness = 2.5f;
constexpr std::array sides_per_radius = {40, 400};

Grid<float> hollowness(const Grid<float>& heights, int radius) {
  Grid<float> depths = blurred(heights, radius);
  double total = 0;
  for (std::size_t i = 0; i < depths.values().size(); ++i)
    total += std::abs(depths.values()[i] -= heights.values()[i]);
  const auto scale = static_cast<float>(static_cast<double>(depths.values().size()) /
                                        (deviation_per_mean_size * total + 1e-3));
  for (float& depth : depths.values())
    depth = std::clamp(depth * scale, -greatest_hollowness, greatest_hollowness);
  return depths;
}

/// Each sample becomes the one that `pick` prefers in the square about it.
template <class Pick>
void pick_in_squares(Grid<float>& values, int radius, const Pick& pick) {
  const int width = values.width();
  Grid<float> columns = values;
  parallel_for(values.height(), [&](int y) {
    for (int row = std::max(y - radius, 0); row <= std::min(y + radius, values.height() - 1); ++row)
      std::ranges::transform(columns.row(y), values.row(row), columns.row(y).begin(), pick);
  });
  parallel_for(values.height(), [&](int y) {
    std::ranges::copy(columns.row(y), values.row(y).begin());
    for (int step = -radius; step <= radius; ++step) {
      for (int x = std::max(-step, 0); x < std::min(width - step, width); ++x)
        values(x, y) = pick(values(x, y), columns(x + step, y));
    }
  });
}

}  // namespace

Grid<float> without_spires(Grid<float> heights, int radius) {
  pick_in_squares(heights, radius, [](float a, float b) { return std::min(a, b); });
  pick_in_squares(heights, radius + 1, [](float a, float b) { return std::max(a, b); });
  return heights;
}

Grid<float> knoll_wear(const Grid<float>& heights, int radius, float most) {
  constexpr int passes = 3;
  constexpr float rate = 0.7f;
  constexpr int directions = 8;
  std::array<Imath::V2i, directions> steps;
  for (int index = 0; index < directions; ++index) {
    const Vec2 step = on_circle(static_cast<float>(index) / (2 * directions)) * static_cast<float>(radius);
    steps.at(index) = Imath::V2i(Vec2(std::round(step.x), std::round(step.y)));
  }
  Grid<float> worn = heights;
  for (int pass = 0; pass < passes; ++pass) {
    const Grid<float> before = worn;
    parallel_for(std::max(heights.height() - 2 * radius, 0), [&](int row) {
      const int y = row + radius;
      for (int x = radius; x < heights.width() - radius; ++x) {
        Span bends{infinity, -infinity};
        for (const Imath::V2i& step : steps) {
          const float bend =
              (before(x + step.x, y + step.y) + before(x - step.x, y - step.y)) / 2 - before(x, y);
          bends = {std::min(bends.enter, bend), std::max(bends.leave, bend)};
        }
        worn(x, y) += rate * std::clamp(0.f, bends.enter, bends.leave);
      }
    });
  }
  std::ranges::transform(
      worn.values(), heights.values(), worn.values().begin(),
      [&](float after, float height) { return most * std::tanh((after - height) / most); });
  return worn;
}

Grid<float> slopes_of(const Grid<float>& heights, const Vec2& half_extent) {
  const Vec2 cell = half_extent * 2 / (to_vec2(heights.size()) - Vec2(1));
  Grid<float> slopes(heights.size());
  parallel_for(heights.height(), [&](int y) {
    for (int x = 0; x < heights.width(); ++x) {
      // One-sided, since a central difference would call a sharp crest level.
      const int left = std::min(x, heights.width() - 2);
      const int top = std::min(y, heights.height() - 2);
      const Vec2 rise(heights(left + 1, y) - heights(left, y), heights(x, top + 1) - heights(x, top));
      slopes(x, y) = (rise / cell).length();
    }
  });
  return slopes;
}

Grid<Vec2> smoothed_with_slopes(const Grid<float>& heights, int radius, const Vec2& half_extent) {
  const Grid<float> smooth = blurred(heights, radius);
  const Grid<float> slopes = blurred(slopes_of(smooth, half_extent), radius / 2);
  Grid<Vec2> both(heights.size(), Vec2(0));
  std::ranges::transform(smooth.values(), slopes.values(), both.values().begin(),
                         [](float height, float slope) { return Vec2(height, slope); });
  return both;
}

float mean_slope(const HeightField& relief) {
  constexpr int probes = 64;
  constexpr Vec2 off_lattice(0.4f, 0.3f);
  float total = 0;
  for (int i = 0; i < probes * probes; ++i) {
    const Vec2 share = (Vec2(Imath::V2i(i % probes, i / probes)) + off_lattice) / probes;
    const Vec2 place = relief.transform().half_extent * (share * 2 - Vec2(1));
    total += slope_of(relief.smooth_at({place.x, place.y, 0}).normal);
  }
  return total / (probes * probes);
}

float slope_excess(const HeightField& relief) {
  return std::max(mean_slope(relief) / steepest_real_range, 1.f);
}

Grid<Vec2> shelter_of(const Grid<float>& heights) {
  const int side = std::max(heights.width(), heights.height());
  std::array<Grid<float>, 2> hollows;
  parallel_for(2,
               [&](int scale) { hollows[scale] = hollowness(heights, side / sides_per_radius[scale] + 1); });
  Grid<Vec2> shelter(heights.size(), Vec2(0));
  for (std::size_t i = 0; i < heights.values().size(); ++i)
    shelter.values()[i] = {hollows[0].values()[i], hollows[1].values()[i]};
  return shelter;
}

Grid<float> talus_of(const Grid<float>& heights, const Grid<float>& slopes, float reach) {
  constexpr int steps = 4;
  constexpr Span cliff{1.05f, 1.5f};
  constexpr Span repose{0.95f, 0.75f};
  constexpr Span apron{0.2f, 0.45f};
  Grid<float> talus(heights.size());
  parallel_for(heights.height() - 2, [&](int row) {
    const int y = row + 1;
    for (int x = 1; x + 1 < heights.width(); ++x) {
      const float rests = smoothstep(repose, slopes(x, y)) * smoothstep(apron, slopes(x, y));
      const Vec2 uphill(heights(x + 1, y) - heights(x - 1, y), heights(x, y + 1) - heights(x, y - 1));
      if (!(rests * uphill.length2() > 0)) continue;
      for (int step = 1; step <= steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        const Vec2 at = Vec2(Imath::V2i(x, y)) + uphill.normalized() * (reach * share);
        const float above = GridCell(slopes.size(), at.x, at.y).blend_of(slopes);
        talus(x, y) = std::max(talus(x, y), rests * smoothstep(cliff, above) * (1.2f - 0.8f * share));
      }
    }
  });
  return talus;
}

}  // namespace scarp
