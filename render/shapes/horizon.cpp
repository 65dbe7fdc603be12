#include "scarp/render/shapes/horizon.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

struct Step {
  int columns;
  int rows;
};

/// Anticlockwise from east. Rows run south.
constexpr std::array<Step, 8> headings = {
    {{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

}  // namespace

Horizon::Horizon(const HeightField& relief, int max_side) {
  const Grid<float> heights = relief.coarse_heights(max_side);
  const int width = heights.width();
  const int height = heights.height();
  const Vec2 spacing = relief.transform().half_extent * 2 / Vec2(Imath::V2i(width - 1, height - 1));
  sines_ = decltype(sines_)(heights.size());
  const auto inside = [&](int column, int row) {
    return column >= 0 && row >= 0 && column < width && row < height;
  };

  for (int sector = 0; sector < 8; ++sector) {
    const Step heading = headings[sector];
    const float stride = (spacing * Vec2(Imath::V2i(heading.columns, heading.rows))).length();
    std::vector<Step> far_ends;
    for (int row = 0; row < height; ++row) {
      const bool is_end_row = !inside(0, row + heading.rows);
      for (int column = 0; column < width; column += is_end_row ? 1 : width - 1) {
        if (!inside(column + heading.columns, row + heading.rows)) far_ends.push_back({column, row});
      }
    }
    // Walking back from the far end of a line, the skyline is the last point of the upper convex hull of
    // the ground passed so far (Stewart, 1998).
    parallel_for(static_cast<int>(far_ends.size()), [&](int line) {
      std::vector<Vec2> hull;
      float walked = 0;
      for (auto [column, row] = far_ends[line]; inside(column, row);
           column -= heading.columns, row -= heading.rows) {
        const Vec2 here(walked += stride, heights(column, row));
        while (hull.size() > 1 && (hull.back() - here).cross(hull[hull.size() - 2] - here) <= 0)
          hull.pop_back();
        const Vec2 sight = hull.empty() ? Vec2(1, 0) : hull.back() - here;
        const auto sine = static_cast<int>(Skyline::full_scale * sight.y / std::sqrt(sight.length2()));
        sines_(column, row)[sector / 4] |= static_cast<std::uint32_t>(sine & 255) << 8 * (sector % 4);
        hull.push_back(here);
      }
    });
  }
}

}  // namespace scarp
