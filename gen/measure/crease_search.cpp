#include "scarp/gen/measure/crease_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/error.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/vector_width.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp {
namespace {

struct Line {
  double strength = 0;
  Point middle;
  double unbroken = 0;  ///< Of the segment whose weakest point is strongest, which may be another.
};

/// Counts the values of a row that are above `least` in or out, and gives the greatest count.
SCARP_VECTORISED int count_above(std::span<const float> row, float least, int change,
                                 int* __restrict counts) {
  int most = 0;
  for (std::size_t x = 0; x < row.size(); ++x) {
    counts[x] += row[x] > least ? change : 0;
    most = std::max(most, counts[x]);
  }
  return most;
}

/// Lines that run down `values`, moving `shear` (−1…1) columns a row, resampled so that each is a column.
class ShearedColumns {
 public:
  ShearedColumns(const Grid<float>& values, double shear)
      : shear_(shear),
        first_(std::floor(std::min(0.0, -shear * (values.height() - 1)))),
        lines_(
            {values.width() + static_cast<int>(std::abs(shear) * (values.height() - 1)) + 2, values.height()},
            std::nanf("")) {
    for (int y = 0; y < values.height(); ++y) {
      const double shift = first_ + shear * y;
      const double whole = std::floor(shift + 1e-9);
      const auto part = static_cast<float>(shift - whole);
      const float* from = values.row(y).data();
      float* to = &lines_(static_cast<int>(-whole), y);
      for (int x = 0; x + 1 < values.width(); ++x) to[x] = from[x] + part * (from[x + 1] - from[x]);
      if (part < 1e-6F) to[values.width() - 1] = from[values.width() - 1];
    }
  }

  /// The segment of `length` rows whose value is largest once its `trimmed` lowest are left out, if that is
  /// above `least`. A segment beats the best so far only if the rest of it does, which a sliding count tells;
  /// so few are sorted.
  Line strongest(int length, int trimmed, float least) const {
    const int width = lines_.width();
    const int needed = length - trimmed;
    Line best{least};
    std::vector<int> above(width);
    const auto count_row = [&](int y, int change) {
      return count_above(lines_.row(y), least, change, above.data());
    };
    std::vector<float> segment(length);
    for (int y = 0; y < lines_.height(); ++y) {
      const int most = count_row(y, 1);
      const int top = y + 1 - length;
      if (top < 0) continue;
      for (int x = 0; most >= needed && x < width; ++x) {
        if (above[x] < needed || std::isnan(lines_(x, top)) || std::isnan(lines_(x, y))) continue;
        for (int n = 0; n < length; ++n) segment[n] = std::max(0.0F, lines_(x, top + n));
        std::ranges::nth_element(segment, segment.begin() + trimmed);
        const double middle = (top + y) / 2.0;
        if (segment[trimmed] > best.strength)
          best = {segment[trimmed], {first_ + x + shear_ * middle, middle}};
      }
      if (best.strength > least) {
        least = static_cast<float>(best.strength);
        std::ranges::fill(above, 0);
        for (int row = top; row <= y; ++row) count_row(row, 1);
      }
      count_row(top, -1);
    }
    return best;
  }

 private:
  double shear_;
  double first_;  ///< The column at which the first line meets row 0.
  Grid<float> lines_;
};

/// Mean curvatures, ready to be searched in any direction.
class CreaseSearch {
 public:
  explicit CreaseSearch(const CurvatureSums& means, float negligible)
      : upright_(means), transposed_(means.transposed()), negligible_(negligible) {}

  /// The strongest crease in one direction, over that direction's median; or `least`, if none is stronger.
  /// Only a search from 0 looks for an unbroken line too.
  Line strongest(int direction, double least) const {
    const portable::UnitVector bearing = portable::turn(direction / (2.0 * crease_directions));
    Point way{bearing.sin, -bearing.cos};
    const bool is_transposed = std::abs(way.x) > std::abs(way.y);
    if (is_transposed) std::swap(way.x, way.y);
    const CurvatureSums& means = is_transposed ? transposed_ : upright_;
    Grid<float> across(means.size());
    means.along({way.y, -way.x}, across);

    const float typical = median(across);
    if (!(typical > negligible_)) return {least};
    const ShearedColumns lines(across, way.x / way.y);
    const auto length = static_cast<int>(std::lround(crease_segment * std::abs(way.y)));
    Line line = lines.strongest(length, length / 4, static_cast<float>(least * typical));
    if (least == 0) line.unbroken = lines.strongest(length, 0, 0).strength / typical;
    line.strength /= typical;
    if (is_transposed) std::swap(line.middle.x, line.middle.y);
    return line;
  }

 private:
  const CurvatureSums& upright_;
  CurvatureSums transposed_;
  float negligible_;
};

}  // namespace

void require_crease_scale(double scale) {
  if (!(scale >= min_crease_scale && scale <= max_crease_scale)) {
    refuse(fmt::format("creases are measured at a scale from {} to {} samples, and not {}", min_crease_scale,
                       max_crease_scale, scale));
  }
}

void require_crease_room(const std::string& name, Size size, int border) {
  if (std::min(size.width, size.height) >= crease_segment + 2 * border) return;
  refuse(fmt::format(
      "{}: {}×{} is too small. Creases{} need at least {} samples each way; 257×257 is standard.", name,
      size.width, size.height, border > crease_border ? " at this scale" : "", crease_segment + 2 * border));
}

std::optional<Creasing> find_spike(const CurvatureSums& means, int border, float negligible) {
  Creasing result{.map = means.total(), .border = border};
  const std::span<float> map = result.map.values();
  const float typical = median(result.map);
  if (!(typical > negligible)) return std::nullopt;
  for (std::size_t n = 0; n < map.size(); ++n) {
    map[n] /= typical;
    if (!(map[n] > result.spike.value)) continue;
    result.spike.value = map[n];
    const std::size_t row = n / result.map.width();
    result.spike_at = {static_cast<double>(n % result.map.width() + result.border),
                       static_cast<double>(row + result.border)};
  }
  return result;
}

void find_crease(const CurvatureSums& means, float negligible, Creasing& result) {
  const CreaseSearch search(means, negligible);
  std::vector<Line> lines(crease_directions);
  parallel_for(crease_directions, [&](int direction) { lines[direction] = search.strongest(direction, 0); });
  for (const Line& line : lines) result.by_direction.push_back(line.strength);
  const auto worst = std::ranges::max_element(lines, {}, &Line::strength);
  result.unbroken = std::ranges::max(lines, {}, &Line::unbroken).unbroken;
  result.crease.value = worst->strength;
  result.angle = 180.0 * static_cast<double>(worst - lines.begin()) / crease_directions;
  result.crease_at = {worst->middle.x + result.border, worst->middle.y + result.border};
}

double strongest_crease(const CurvatureSums& means, float negligible, std::span<const int> among) {
  const CreaseSearch search(means, negligible);
  double strongest = 0;
  for (const int direction : among) strongest = search.strongest(direction, strongest).strength;
  return strongest;
}

}  // namespace scarp
