#include "scarp/gen/maths/spline.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/resample.hpp"

namespace scarp {
namespace {

SplineTaps spline_taps(double at, int count, bool wraps) {
  const int first = static_cast<int>(std::floor(at)) - 1;
  const auto t = static_cast<float>(at - std::floor(at));
  const float s = 1 - t;
  SplineTaps taps{
      {}, {s * s * s / 6, (4 + t * t * (3 * t - 6)) / 6, (4 + s * s * (3 * s - 6)) / 6, t * t * t / 6}};
  for (int tap = 0; tap < 4; ++tap)
    taps.samples[tap] = wraps ? (first + tap + 2 * count) % count : std::clamp(first + tap, 0, count - 1);
  return taps;
}

}  // namespace

SplineUpsampler::SplineUpsampler(Size lattice, Size raster, Domain domain, bool periodic)
    : lattice_(lattice), raster_(raster), domain_(domain), periodic_(periodic) {
  for (int x = 0; x < raster.width; ++x) columns_.push_back(taps_at({1. * x, 0})[0]);
  for (int y = 0; y < raster.height; ++y) rows_.push_back(taps_at({0, 1. * y})[1]);
}

std::array<SplineTaps, 2> SplineUpsampler::taps_at(Point place) const {
  const Size closed = periodic_ ? Size{lattice_.width + 1, lattice_.height + 1} : lattice_;
  const Point node = corresponding(place, raster_, closed, domain_);
  return {spline_taps(node.x, lattice_.width, periodic_ || domain_ == Domain::sphere),
          spline_taps(node.y, lattice_.height, periodic_)};
}

void SplineUpsampler::add_row(const Grid<float>& lattice, int y, std::span<float> sums) const {
  const SplineTaps& rows = rows_[y];
  std::vector<float> line(lattice.width());
  for (int tap = 0; tap < 4; ++tap) {
    const std::span<const float> row = lattice.row(rows.samples[tap]);
    for (std::size_t x = 0; x < line.size(); ++x) line[x] += rows.weights[tap] * row[x];
  }
  for (std::size_t x = 0; x < sums.size(); ++x) {
    float sum = 0;
#pragma GCC unroll 4
    for (int tap = 0; tap < 4; ++tap) sum += columns_[x].weights[tap] * line[columns_[x].samples[tap]];
    sums[x] += sum;
  }
}

Grid<float> SplineUpsampler::operator()(const Grid<float>& lattice) const {
  Grid<float> result({static_cast<int>(columns_.size()), static_cast<int>(rows_.size())});
  parallel_for(result.height(), [&](int y) { add_row(lattice, y, result.row(y)); });
  return result;
}

}  // namespace scarp
