// A list of x, y, z points as the grid that they lie on. GDAL's driver needs them sorted, and makes a missing
// point 0.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/rasters/text_raster.hpp"

namespace scarp {
namespace {

/// How far a point may lie from its node, in cells. Coordinates are often printed with few digits.
constexpr double grid_rounding = 0.1;

/// A grid with more nodes than this for each point is a scatter whose coordinates happen to be round.
constexpr double max_nodes_a_point = 20;

[[noreturn]] void refuse_scatter(const std::string& cause) {
  refuse(
      fmt::format("its three columns look like x, y, z points, but {}. Grid scattered points first, as with "
                  "gdal_grid. If it is a matrix, set labels to none.",
                  cause));
}

/// The evenly spaced lines on which one coordinate of the points lies.
class GridLines {
 public:
  GridLines(const std::vector<ListedPoint>& points, double ListedPoint::*coordinate) {
    std::vector<double> values;
    for (const ListedPoint& point : points) values.push_back(point.*coordinate);
    std::ranges::sort(values);
    first_ = values.front();
    const double span = values.back() - first_;
    std::vector<double> gaps;
    for (std::size_t i = 1; i < values.size(); ++i) {
      if (values[i] - values[i - 1] > 1e-9 * span) gaps.push_back(values[i] - values[i - 1]);
    }
    if (gaps.empty()) refuse_scatter("they lie on one line");
    std::ranges::sort(gaps);
    // Counted gap by gap, so that rounding does not add up.
    const double usual = gaps[(gaps.size() - 1) / 2];
    for (const double gap : gaps) count_ += std::round(gap / usual);
    step_ = span / (count_ - 1);
  }

  double first() const { return first_; }
  double step() const { return step_; }
  double count() const { return count_; }

  int index_of(double value, int line) const {
    const double place = (value - first_) / step_;
    if (!(std::abs(place - std::round(place)) <= grid_rounding))
      refuse_scatter(fmt::format("line {} is off the grid of the others", line));
    return static_cast<int>(std::lround(place));
  }

 private:
  double first_ = 0;
  double step_ = 0;
  double count_ = 1;
};

}  // namespace

TextHeights grid_points(const std::vector<ListedPoint>& points) {
  for (const ListedPoint& point : points) {
    if (!std::isfinite(point.x + point.y))
      refuse_scatter(fmt::format("line {} has no x or no y", point.line));
  }
  const GridLines columns(points, &ListedPoint::x);
  const GridLines rows(points, &ListedPoint::y);
  if (!(columns.count() * rows.count() <= max_nodes_a_point * static_cast<double>(points.size())))
    refuse_scatter("they lie on no regular grid");
  const Size size{static_cast<int>(columns.count()), static_cast<int>(rows.count())};
  require_room(size, sizeof(float) + sizeof(int));

  const Georeference place{columns.first() - columns.step() / 2,
                           rows.first() + (size.height - 0.5) * rows.step(), columns.step(), rows.step()};
  TextHeights grid{Grid<float>(size, NAN), esri_header(place, size)};
  Grid<int> lines(size);
  for (const ListedPoint& point : points) {
    const int x = columns.index_of(point.x, point.line);
    const int y = size.height - 1 - rows.index_of(point.y, point.line);
    if (!std::isnan(grid.samples(x, y)) && grid.samples(x, y) != point.height)
      refuse_scatter(fmt::format("lines {} and {} give one place two heights", lines(x, y), point.line));
    grid.samples(x, y) = point.height;
    lines(x, y) = point.line;
  }
  return grid;
}

}  // namespace scarp
