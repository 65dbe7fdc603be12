#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "scarp/core/heights/holes.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/shapes/surround.hpp"

namespace scarp {
namespace {

/// The holes that a path of holes joins to the edge.
std::vector<Imath::V2i> outside_of(const Grid<float>& heights) {
  Grid<char> is_met(heights.size());
  std::vector<Imath::V2i> outside;
  const auto visit = [&](int x, int y) {
    const bool is_inside = x >= 0 && y >= 0 && x < heights.width() && y < heights.height();
    if (is_inside && std::isnan(heights(x, y)) && std::exchange(is_met(x, y), 1) == 0)
      outside.emplace_back(x, y);
  };
  for (int x = 0; x < heights.width(); ++x) {
    for (const int y : {0, heights.height() - 1}) visit(x, y);
  }
  for (int y = 0; y < heights.height(); ++y) {
    for (const int x : {0, heights.width() - 1}) visit(x, y);
  }
  for (std::size_t next = 0; next < outside.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const int x = outside[next].x;
    const int y = outside[next].y;
    for (const auto& [east, south] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) visit(x + east, y + south);
  }
  return outside;
}

}  // namespace

void add_outskirts(Grid<float>& heights) {
  const std::vector<Imath::V2i> outside = outside_of(heights);
  if (outside.empty()) return;
  require_memory(6.0 * sizeof(float) * static_cast<double>(heights.size().area()),
                 "scenery round a clipped terrain");
  // A membrane stretched over the columns and rows themselves gives each hole a point on the outline, and
  // unlike the nearest point it moves smoothly, so the mirror has no seams.
  std::array<Grid<float>, 3> membranes = {heights, heights, heights};
  parallel_for(3, [&](int part) {
    for (int y = 0; part < 2 && y < heights.height(); ++y) {
      for (int x = 0; x < heights.width(); ++x) {
        if (!std::isnan(heights(x, y))) membranes[part](x, y) = static_cast<float>(part == 0 ? x : y);
      }
    }
    fill_holes(membranes[part], Domain::plane);
  });
  for (const auto& [x, y] : outside) {
    heights(x, y) = GridCell(heights.size(), 2 * membranes[0](x, y) - static_cast<float>(x),
                             2 * membranes[1](x, y) - static_cast<float>(y))
                        .blend_of(membranes[2]);
  }
}

}  // namespace scarp
