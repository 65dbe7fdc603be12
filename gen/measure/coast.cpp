#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "scarp/core/features/isolines.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr std::uint8_t has_land = 1;
constexpr std::uint8_t has_sea = 2;

/// Each box joins the kinds of ground in `span`×`span` smaller ones, and boxes start every `stride`.
Grid<std::uint8_t> joined(const Grid<std::uint8_t>& kinds, int span, int stride) {
  Grid<std::uint8_t> boxes({(kinds.width() - span) / stride + 1, (kinds.height() - span) / stride + 1});
  for (int y = 0; y < boxes.height(); ++y) {
    for (int x = 0; x < boxes.width(); ++x) {
      for (int n = 0; n < span * span; ++n)
        boxes(x, y) |= kinds(stride * x + n % span, stride * y + n / span);
    }
  }
  return boxes;
}

}  // namespace

std::optional<double> coast_dimension(const Terrain& terrain, float sea_level) {
  constexpr int largest_box = 32;
  constexpr int fewest_boxes_across = 4;
  Grid<std::uint8_t> boxes(terrain.heights.size());
  std::ranges::transform(terrain.heights.values(), boxes.values().begin(), [=](float height) {
    return height > sea_level ? has_land : height <= sea_level ? has_sea : 0;
  });

  // The smallest boxes have a sample at each corner, so that no coast slips between two of them.
  Curve counts;
  for (int side = 1;
       side <= largest_box && std::min(boxes.width(), boxes.height()) >= 2 * fewest_boxes_across; side *= 2) {
    boxes = joined(boxes, 2, side == 1 ? 1 : 2);
    const auto crossed = static_cast<double>(std::ranges::count(boxes.values(), has_land | has_sea));
    // As a count per unit area, since whole boxes need not cover the raster.
    counts.push_back(
        {static_cast<double>(side), crossed / static_cast<double>(boxes.size().area()) / (side * side)});
  }
  const auto law = fit_power_law(counts, 2, largest_box);
  return law ? std::optional(-law->exponent) : std::nullopt;
}

std::vector<std::vector<Point>> coastlines(const Grid<float>& heights, float level) {
  const auto [width, height] = heights.size();
  // A rim of sea closes each line. It is as deep as its neighbour is high, so the coast runs half way
  // between.
  Grid<float> above({width + 2, height + 2});
  float greatest = std::numeric_limits<float>::min();
  for (int y = -1; y <= height; ++y) {
    for (int x = -1; x <= width; ++x) {
      const float value = heights(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1)) - level;
      const bool is_rim = x < 0 || y < 0 || x == width || y == height;
      above(x + 1, y + 1) = is_rim ? -std::abs(value) : value;
      greatest = std::max(greatest, std::abs(value));
    }
  }
  // GDAL would take ground at the level itself for land.
  constexpr float shallowest = 1e-5F;
  for (float& value : above.values())
    value = value > 0 ? value / greatest : std::min(value / greatest, -shallowest);
  std::vector<std::vector<Point>> lines;
  for (Isoline& line : isolines(above, 2, 1, {-1, 1})) {
    line.points.pop_back();
    for (Point& point : line.points) point = {point.x - 1, point.y - 1};
    lines.push_back(std::move(line.points));
  }
  return lines;
}

}  // namespace scarp
