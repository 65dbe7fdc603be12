#include "scarp/core/heights/resampling.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// Grids that agree to this part of a cell are taken as aligned. Text formats round their corners.
constexpr double alignment = 1e-3;

/// The source samples from `first` on that make one target sample. Their shares add up to 1 within the tile.
struct Footprint {
  int target = 0;
  int first = 0;
  std::vector<double> shares;

  int end() const { return first + static_cast<int>(shares.size()); }
};

/// Along one axis. Target cell i covers the source's from start + i × ratio. Where that is less than one
/// cell, it takes a whole cell's width, which is linear interpolation.
std::vector<Footprint> footprints(double start, double ratio, int targets, int sources) {
  const auto snapped = [](double edge) {
    return std::abs(edge - std::round(edge)) < alignment ? std::round(edge) : edge;
  };
  const bool is_finer = ratio < 1 - alignment;
  std::vector<Footprint> result;
  for (int target = 0; target < targets; ++target) {
    const double centre = start + (target + 0.5) * ratio;
    const double low = snapped(centre - std::max(ratio, 1.0) / 2);
    const double high = snapped(centre + std::max(ratio, 1.0) / 2);
    if (is_finer ? !(centre >= 0 && centre <= sources) : !(high > 0 && low < sources)) continue;
    const double from = std::max(low, 0.0);
    const double to = std::min<double>(high, sources);
    Footprint footprint{target, static_cast<int>(from)};
    for (int cell = footprint.first; cell < to; ++cell)
      footprint.shares.push_back((std::min(cell + 1.0, to) - std::max<double>(cell, from)) /
                                 (is_finer ? to - from : high - low));
    result.push_back(std::move(footprint));
  }
  return result;
}

bool copies(const std::vector<Footprint>& axis) {
  const int shift = axis.front().first - axis.front().target;
  return std::ranges::all_of(axis, [&](const Footprint& footprint) {
    return footprint.shares.size() == 1 && footprint.shares[0] == 1 &&
           footprint.first - footprint.target == shift;
  });
}

/// The rows of a window, read as they are asked for from the top down.
class Strips {
 public:
  Strips(HeightTile& tile, SampleWindow window)
      : tile_(tile), window_(window), step_(strip_rows(window.size.width)) {}

  std::span<const float> row(int y) {
    if (y < top_ || y >= top_ + strip_.height()) {
      // Interpolation steps back by a row.
      top_ = std::max(y - (y >= top_ ? 0 : 1), window_.top);
      const int end = std::min((y / step_ + 1) * step_, window_.top + window_.size.height);
      strip_ = {};
      strip_ = tile_.read({window_.left, top_, {window_.size.width, end - top_}});
    }
    return strip_.row(y - top_);
  }

 private:
  HeightTile& tile_;
  SampleWindow window_;
  int step_;
  int top_ = 0;
  Grid<float> strip_;
};

/// `at(i)` is the sample i places past the one below, and `share` the way to the next. Off the raster and in
/// a hole it is NaN, and the line through the two known neighbours stands in for it.
template <class At>
float interpolate(const At& at, double share) {
  const double b = at(0);
  const double c = at(1);
  if (std::isnan(b + c)) {
    const double near = share < 0.5 ? b : c;
    const double behind = share < 0.5 ? at(-1) : at(2);
    return static_cast<float>(std::isnan(behind) ? near
                                                 : near + std::min(share, 1 - share) * (near - behind));
  }
  const double a = std::isnan(at(-1)) ? 2 * b - c : at(-1);
  const double d = std::isnan(at(2)) ? 2 * c - b : at(2);
  return to_sample(b +
                   share * (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a))) / 2);
}

}  // namespace

TileCanvas::TileCanvas(Georeference place, Size size) : place_(std::move(place)), size_(size) {}

void TileCanvas::blend(int x, int y, double height, double share) {
  float& kept = heights_(x, y);
  const double before = covered_.empty() ? (std::isnan(kept) ? 0 : 1) : covered_(x, y);
  const double added = std::min(share, 1 - before);
  if (added <= 0) return;
  kept = static_cast<float>(before > 0 ? kept + (height - kept) * added / (before + added) : height);
  if (!covered_.empty()) covered_(x, y) = static_cast<float>(before + added);
}

void TileCanvas::lay(HeightTile& tile, Extent bounds, double factor) {
  const Size& stored = tile.values().raster().size;
  tile.values().coarsen(std::min(place_.x_step * stored.width / (bounds.east - bounds.west),
                                 place_.y_step * stored.height / (bounds.north - bounds.south)));
  const double x_step = (bounds.east - bounds.west) / stored.width;
  const double y_step = (bounds.north - bounds.south) / stored.height;
  const auto columns =
      footprints((place_.west - bounds.west) / x_step, place_.x_step / x_step, size_.width, stored.width);
  const auto rows =
      footprints((bounds.north - place_.north) / y_step, place_.y_step / y_step, size_.height, stored.height);
  if (columns.empty() || rows.empty()) return;
  const SampleWindow window{
      columns.front().first,
      rows.front().first,
      {columns.back().end() - columns.front().first, rows.back().end() - rows.front().first}};
  const bool is_copy = copies(columns) && copies(rows);
  if (is_copy && heights_.empty() && window.size == size_ && factor == 1) {
    heights_ = tile.read(window);
    return;
  }
  if (heights_.empty()) heights_ = Grid<float>(size_, NAN);
  if (!is_copy && covered_.empty()) {
    covered_ = Grid<float>(size_);
    std::ranges::transform(heights_.values(), covered_.values().begin(),
                           [](float height) { return std::isnan(height) ? 0.0F : 1.0F; });
  }

  Strips strips(tile, window);
  std::vector<double> sums(window.size.width);
  std::vector<double> shares(window.size.width);
  for (const Footprint& row : rows) {
    std::ranges::fill(sums, 0);
    std::ranges::fill(shares, 0);
    for (int y = row.first; y < row.end(); ++y) {
      const std::span<const float> line = strips.row(y);
      const double share = row.shares[y - row.first];
      for (std::size_t x = 0; x < line.size(); ++x) {
        sums[x] += std::isnan(line[x]) ? 0 : share * line[x];
        shares[x] += std::isnan(line[x]) ? 0 : share;
      }
    }
    for (const Footprint& column : columns) {
      double sum = 0;
      double share = 0;
      for (int x = column.first; x < column.end(); ++x) {
        sum += column.shares[x - column.first] * sums[x - window.left];
        share += column.shares[x - column.first] * shares[x - window.left];
      }
      if (share > 0) blend(column.target, row.target, factor * sum / share, share);
    }
  }
}

Grid<float> TileCanvas::heights() && {
  return heights_.empty() ? Grid<float>(size_, NAN) : std::move(heights_);
}

Grid<float> enlarged(const Grid<float>& heights, Size size, Domain domain) {
  const auto along = [](int index, int count, int source_count, bool wraps, const auto& sample) {
    if (count == source_count) return sample(index);
    const double place = (index + 0.5) * source_count / count - 0.5;
    const auto below = static_cast<int>(std::floor(place));
    const auto at = [&](int step) {
      const int source = wraps ? (below + step + 2 * source_count) % source_count : below + step;
      return source >= 0 && source < source_count ? sample(source) : NAN;
    };
    return interpolate(at, place - below);
  };
  Grid<float> wide({size.width, heights.height()});
  parallel_for(wide.height(), [&](int y) {
    for (int x = 0; x < size.width; ++x)
      wide(x, y) = along(x, size.width, heights.width(), domain == Domain::sphere,
                         [&](int i) { return heights(i, y); });
  });
  Grid<float> result(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x)
      result(x, y) = along(y, size.height, wide.height(), false, [&](int i) { return wide(x, i); });
  });
  return result;
}

}  // namespace scarp
