#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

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
  const auto height_at = [&](int x, int y) {
    return x < 0 || y < 0 || x >= heights.width() || y >= heights.height() ? std::nanf("") : heights(x, y);
  };
  const auto is_land = [&](int x, int y) { return height_at(x, y) > level; };
  // North, east, south and west.
  constexpr std::array dx = {0, 1, 0, -1};
  constexpr std::array dy = {-1, 0, 1, 0};

  std::vector<std::vector<Point>> lines;
  Grid<std::uint8_t> north_side_traced(heights.size());
  for (int row = 0; row < heights.height(); ++row) {
    for (int column = 0; column < heights.width(); ++column) {
      if (!is_land(column, row) || is_land(column, row - 1) || north_side_traced(column, row) != 0) continue;
      // Walk clockwise round the land, from one side that faces the sea to the next.
      std::vector<Point>& line = lines.emplace_back();
      int x = column;
      int y = row;
      int side = 0;
      do {
        if (side == 0) north_side_traced(x, y) = 1;
        const double sea = height_at(x + dx[side], y + dy[side]);
        const double share = std::isnan(sea) ? 0.5 : (heights(x, y) - level) / (heights(x, y) - sea);
        line.push_back({x + share * dx[side], y + share * dy[side]});
        const int ahead = (side + 1) % 4;
        if (is_land(x + dx[ahead] + dx[side], y + dy[ahead] + dy[side])) {
          x += dx[ahead] + dx[side];
          y += dy[ahead] + dy[side];
          side = (side + 3) % 4;
        } else if (is_land(x + dx[ahead], y + dy[ahead])) {
          x += dx[ahead];
          y += dy[ahead];
        } else {
          side = ahead;
        }
      } while (x != column || y != row || side != 0);
    }
  }
  return lines;
}

}  // namespace scarp
