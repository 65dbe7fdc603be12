#include "scarp/gen/maths/scattered.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/solve.hpp"
#include "scarp/gen/maths/spline.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr int passes = 2;            // On each lattice.
constexpr double negligible = 1e-5;  // Of the greatest value.

// Kriging takes this many values. More are averaged in this many cells a side first.
constexpr std::size_t most_kriged = 256;
constexpr int averaged_cells = 16;
constexpr int kriged_cells = 64;
constexpr double correlation_length = 0.55;  // Longer sides.

/// In longer sides. Kriging would carry a steeper slope than the values' range over this far beyond them, so
/// such a pair is given a nugget, and splines from `coarsest_cells` on make the step between the two.
constexpr double steepest_run = 0.25;
constexpr int coarsest_cells = 4;

using Place = std::array<double, 4>;

/// On a plane, a sphere or a flat torus, in longer sides.
Place place_of(Point sample, const Terrain& terrain) {
  const auto [width, height] = terrain.is_periodic ? period_of(terrain) : terrain.heights.size();
  const double east = 1. * width / std::max(width, height);
  const double south = 1. * height / std::max(width, height);
  const portable::UnitVector across = portable::turn(sample.x / width);
  if (terrain.domain == Domain::sphere) {
    const portable::UnitVector from_pole = portable::turn((sample.y + 0.5) / (2 * height));
    return {across.cos * from_pole.sin, across.sin * from_pole.sin, from_pole.cos};
  }
  if (!terrain.is_periodic) return {east * sample.x / width, south * sample.y / height};
  const portable::UnitVector down = portable::turn(sample.y / height);
  return {east * across.cos, east * across.sin, south * down.cos, south * down.sin};
}

/// Generalised Cauchy: that of ground with H = 7/8, which takes only square roots, levelling off at 1. So a
/// slope between two values is not carried on across the terrain.
double variogram(const Place& a, const Place& b) {
  double square = 0;
  for (int axis = 0; axis < 4; ++axis) square += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  square /= correlation_length * correlation_length;
  return square > 0 ? square / (square + std::sqrt(std::sqrt(std::sqrt(square)))) : 0;
}

struct Datum {
  Point sample;
  Place place{};
  double value = 0;
  double nugget = 0;
  double weight = 0;  ///< Of its variogram in the kriged surface, which misses it by this times the nugget.
};

void add_data(std::span<const Scattered> values, const Terrain& terrain, std::vector<Datum>& data) {
  const bool is_averaged = values.size() > most_kriged;
  const int side = std::max(terrain.heights.width(), terrain.heights.height());
  const auto cell = [&](double at) { return static_cast<int>(at) * averaged_cells / side; };
  std::vector<std::pair<Scattered, int>> sums(is_averaged ? std::size_t{averaged_cells} * averaged_cells
                                                          : values.size());
  for (std::size_t n = 0; const auto& [at, value] : values) {
    auto& [sum, count] = sums[is_averaged ? cell(at.y) * averaged_cells + cell(at.x) : n++];
    sum = {{sum.place.x + at.x, sum.place.y + at.y}, sum.value + value};
    ++count;
  }
  for (const auto& [sum, count] : sums) {
    if (count == 0) continue;
    const Point mean{sum.place.x / count, sum.place.y / count};
    data.push_back({mean, place_of(mean, terrain), sum.value / count});
  }
}

/// Gives each datum the least nugget that makes its difference from every other plausible.
void add_nuggets(std::span<Datum> data) {
  const auto [lowest, highest] = std::ranges::minmax(data, {}, &Datum::value);
  if (lowest.value == highest.value) return;
  for (Datum& datum : data) {
    for (const Datum& other : data) {
      const double share = (datum.value - other.value) / (highest.value - lowest.value);
      const double needed = share * share * variogram({}, {steepest_run});
      datum.nugget = std::max(datum.nugget, needed - variogram(datum.place, other.place));
    }
  }
}

/// Ordinary kriging, in its dual form, onto a lattice of this size.
Grid<float> kriged(std::span<Datum> data, const Terrain& terrain, Size size) {
  constexpr double least_nugget = 1e-9;  // Keeps two data at one place solvable.
  std::vector<std::vector<double>> rows;
  for (const Datum& datum : data) {
    std::vector<double>& row = rows.emplace_back();
    for (const Datum& other : data)
      row.push_back(&other == &datum ? -least_nugget - datum.nugget : variogram(datum.place, other.place));
    row.insert(row.end(), {1, datum.value});
  }
  rows.emplace_back(data.size(), 1).resize(data.size() + 2);
  const std::vector<double> weights = solve(std::move(rows));
  for (std::size_t n = 0; n < data.size(); ++n) data[n].weight = weights[n];
  Grid<float> lattice(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const Place node =
          place_of(corresponding({1. * x, 1. * y}, size, terrain.heights.size(), terrain.domain), terrain);
      double sum = weights.back();
      for (std::size_t n = 0; n < data.size(); ++n) sum += weights[n] * variogram(node, data[n].place);
      lattice(x, y) = static_cast<float>(sum);
    }
  });
  return lattice;
}

/// Moves each node by the weighted mean of what the values near it ask for, `passes` times over. Returns the
/// greatest miss before the last.
double approximate(Grid<float>& lattice, const SplineUpsampler& spline, std::span<const Scattered> values) {
  Grid<float> sums({2 * lattice.width(), lattice.height()});  // Each node's wishes, and then their weights.
  double worst = 0;
  for (int pass = 0; pass < passes; ++pass) {
    worst = 0;
    for (const Scattered& point : values) {
      const auto [across, down] = spline.taps_at(point.place);
      float fitted = 0;
      float squares = 0;
      for (int row = 0; row < 4; ++row) {
        float line = 0;
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) line += across.weights[n] * lattice(across.samples[n], down.samples[row]);
        fitted += down.weights[row] * line;
        squares += down.weights[row] * down.weights[row];
      }
      worst = std::max(worst, std::abs(point.value - fitted));
      const float step = static_cast<float>(point.value - fitted) /
                         (squares * std::inner_product(across.weights.begin(), across.weights.end(),
                                                       across.weights.begin(), 0.0F));
      for (int row = 0; row < 4; ++row) {
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) {
          const float weight = across.weights[n] * down.weights[row];
          float* node = &sums(2 * across.samples[n], down.samples[row]);
          node[0] += weight * weight * weight * step;
          node[1] += weight * weight;
        }
      }
    }
    parallel_for(lattice.height(), [&](int y) {
      for (float* node = sums.row(y).data(); float& value : lattice.row(y)) {
        value += node[1] > 0 ? node[0] / node[1] : 0;
        node += 2;
      }
      std::ranges::fill(sums.row(y), 0);
    });
  }
  return worst;
}

}  // namespace

void add_surface_through(Terrain& terrain, std::span<const Scattered> values,
                         std::span<const Scattered> guides) {
  const Size size = terrain.heights.size();
  const bool is_sphere = terrain.domain == Domain::sphere;
  const auto spline_to = [&](const Grid<float>& lattice, Size raster) {
    return SplineUpsampler(lattice.size(), raster, terrain.domain, terrain.is_periodic);
  };
  const auto lattice_of = [&](int cells) {
    return with_longer_side(size, terrain.domain, is_sphere ? 2 * cells : cells + 1);
  };
  std::vector<Datum> data;
  add_data(values, terrain, data);
  add_nuggets(data);
  add_data(guides, terrain, data);
  double greatest = 0;
  for (const Scattered& point : values) greatest = std::max(greatest, std::abs(point.value));
  int cells = values.size() > most_kriged ? averaged_cells : kriged_cells;
  const auto opened = [&](Grid<float> lattice) {
    return terrain.is_periodic ? one_period(lattice) : std::move(lattice);
  };
  const auto refined = [&](const Grid<float>& lattice, int finer) {
    Grid<float> next = spline_to(lattice, lattice_of(finer))(lattice);
    // Nodes crowd at a pole, where they must agree.
    return opened(is_sphere ? blurred(next, Domain::sphere, 1) : std::move(next));
  };
  Grid<float> lattice = opened(kriged(data, terrain, lattice_of(cells)));
  if (std::ranges::any_of(data, [](const Datum& datum) { return datum.nugget > 0; })) {
    std::vector<Scattered> misses;
    for (const Datum& datum : data) misses.push_back({datum.sample, -datum.nugget * datum.weight});
    Grid<float> steps = opened(Grid<float>(lattice_of(coarsest_cells)));
    for (int level = coarsest_cells; level < cells; level *= 2) {
      approximate(steps, spline_to(steps, size), misses);
      steps = refined(steps, 2 * level);
    }
    std::ranges::transform(lattice.values(), steps.values(), lattice.values().begin(), std::plus());
  }
  const int finest = (is_sphere ? size.height : std::max(size.width, size.height)) / 2;
  while (approximate(lattice, spline_to(lattice, size), values) > negligible * greatest &&
         2 * cells <= finest)
    lattice = refined(lattice, cells *= 2);
  const SplineUpsampler spline = spline_to(lattice, size);
  parallel_for(size.height, [&](int y) { spline.add_row(lattice, y, terrain.heights.row(y)); });
}

}  // namespace scarp
