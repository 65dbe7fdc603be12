// Resampling, smoothing and differencing each act on columns and on rows apart. So they are joined into one
// kernel for each column and one for each row, and every shifted response is filtered by those.
#include "scarp/gen/measure/exact_moments.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/vector_width.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/subdivision/responses.hpp"

namespace scarp {
namespace {

/// The smoothed height, and its first and second central differences.
constexpr int orders = 3;

/// How one column or row of samples weighs those of the sheet.
struct Kernel {
  int first = 0;
  std::vector<std::array<float, orders>> weights;

  int last() const { return first + static_cast<int>(weights.size()) - 1; }
};

std::vector<Kernel> kernels_of(const LatticeSampler& sampler, RasterAxis axis, int count, double scale) {
  const std::vector<float> gaussian = smoothing_weights(scale);
  const int reach = static_cast<int>(gaussian.size());
  const auto smoothing = [&](int step) { return std::abs(step) < reach ? gaussian[std::abs(step)] : 0.0; };
  std::vector<AxisWeights> resampling;
  for (int sample = -reach; sample < count + reach; ++sample)
    resampling.push_back(sampler.weights(axis, crease_border + sample));

  std::vector<Kernel> kernels(count);
  for (int sample = 0; sample < count; ++sample) {
    const AxisWeights* centre = &resampling[sample + reach];
    Kernel& kernel = kernels[sample];
    kernel.first = centre[-reach].first;
    std::vector<std::array<double, orders>> sums(centre[reach].first - kernel.first + centre->weights.size());
    for (int step = -reach; step <= reach; ++step) {
      const std::array<double, orders> shares = {
          smoothing(step), (smoothing(step - 1) - smoothing(step + 1)) / 2,
          smoothing(step - 1) - 2 * smoothing(step) + smoothing(step + 1)};
      int place = centre[step].first - kernel.first;
      for (const float weight : centre[step].weights) {
        for (int order = 0; order < orders; ++order) sums[place][order] += weight * shares[order];
        ++place;
      }
    }
    for (const auto& [smooth, slope, bend] : sums)
      kernel.weights.push_back(
          {static_cast<float>(smooth), static_cast<float>(slope), static_cast<float>(bend)});
  }
  return kernels;
}

/// Where a response lies along one axis of the sheet, and how its copies follow one another.
struct Repeats {
  int first = 0;
  int length = 0;
  int step = 0;
  std::optional<int> period;  ///< Of a tile: copies this far apart are of one and the same offset.
};

/// One offset, along one axis.
struct Placement {
  std::vector<int> starts;  ///< On the sheet; more than one only where a tile wraps.
  int begin = 0;            ///< The samples that it touches.
  int end = 0;
};

std::vector<Placement> placements_of(std::span<const Kernel> kernels, const Repeats& repeats) {
  // Copies that no one sample can see together add the same products whether or not they are one offset.
  const int widest = static_cast<int>(kernels.front().weights.size()) + repeats.step;
  const bool wraps = repeats.period && repeats.length + widest > *repeats.period;
  const int lowest = kernels.front().first - repeats.length;
  const int first = repeats.first + ((lowest - repeats.first) / repeats.step - 1) * repeats.step;
  std::map<int, Placement> by_offset;
  for (int start = first; start <= kernels.back().last(); start += repeats.step) {
    const auto sample_from = [&](const auto& is_before) {
      return static_cast<int>(std::ranges::partition_point(kernels, is_before) - kernels.begin());
    };
    const int begin = sample_from([&](const Kernel& kernel) { return kernel.last() < start; });
    const int end = sample_from([&](const Kernel& kernel) { return kernel.first < start + repeats.length; });
    if (begin >= end) continue;
    const int offset = wraps ? (start - first) % *repeats.period : start;
    Placement& placement = by_offset.try_emplace(offset, Placement{.begin = begin}).first->second;
    placement.starts.push_back(start);
    placement.end = end;
  }
  std::vector<Placement> placements;
  for (auto& entry : by_offset) placements.push_back(std::move(entry.second));
  return placements;
}

/// The sum of the rows of `source`, once placed, under one order of `kernel`.
SCARP_VECTORISED void filter(const Grid<float>& source, const Placement& placement, const Kernel& kernel,
                             int order, std::span<float> result) {
  std::ranges::fill(result, 0);
  float* __restrict to = result.data();
  const int width = source.width();
  for (const int start : placement.starts) {
    const int last = std::min(kernel.last(), start + source.height() - 1);
    const auto weight = [&](int place) { return kernel.weights[place - kernel.first][order]; };
    int place = std::max(kernel.first, start);
    // Four rows for each pass over the result, which is most of the cost.
    for (; place + 3 <= last; place += 4) {
      const std::array weights = {weight(place), weight(place + 1), weight(place + 2), weight(place + 3)};
      const float* __restrict from = &source(0, place - start);
      for (int n = 0; n < width; ++n) {
        to[n] = to[n] + weights[0] * from[n] + weights[1] * from[width + n] +
                weights[2] * from[2 * width + n] + weights[3] * from[3 * width + n];
      }
    }
    for (; place <= last; ++place) {
      const float share = weight(place);
      const float* __restrict from = &source(0, place - start);
      for (int n = 0; n < width; ++n) to[n] += share * from[n];
    }
  }
}

/// Adds the curvature products of every copy of a response. `transposed` has a row for each of its columns.
void add_copies(const Grid<float>& transposed, std::span<const Kernel> columns, const Repeats& across,
                std::span<const Kernel> rows, const Repeats& down, CurvatureSums& sums) {
  const std::vector<Placement> heights = placements_of(rows, down);
  std::vector<float> column(transposed.width());
  for (const Placement& left : placements_of(columns, across)) {
    const int width = left.end - left.begin;
    std::array<Grid<float>, orders> by_columns;
    for (int order = 0; order < orders; ++order) {
      by_columns[order] = Grid<float>({width, transposed.width()});
      for (int x = 0; x < width; ++x) {
        stop_if_asked();
        filter(transposed, left, columns[left.begin + x], order, column);
        for (int row = 0; row < transposed.width(); ++row) by_columns[order](x, row) = column[row];
      }
    }
    // The orders across and down add up to 2: hyy, hxy and hxx.
    Grid<float> curvatures({width, orders});
    for (const Placement& top : heights) {
      for (int y = top.begin; y < top.end; ++y) {
        stop_if_asked();
        for (int order = 0; order < orders; ++order)
          filter(by_columns[order], top, rows[y], 2 - order, curvatures.row(order));
        sums.add(left.begin, y, {curvatures.row(2), curvatures.row(1), curvatures.row(0)});
      }
    }
  }
}

/// A response at its true size, on the sheet with columns and rows exchanged.
Patch transposed_on_sheet(const Response& response, const LatticeSampler& sampler) {
  const Region all = response.shape.region();
  const auto for_each_point = [&](const auto& visit) {
    for (int j = all.first.j; j <= all.last.j; ++j) {
      stop_if_asked();
      for (int i = all.first.i; i <= all.last.i; ++i) {
        const float height = response.shape.at(i, j);
        const std::optional<Step> at = height == 0 ? std::nullopt : sampler.on_sheet({i, j});
        if (at) visit(Step{at->j, at->i}, height);
      }
    }
  };
  std::optional<Region> bounds;
  for_each_point([&](Step at, float /*height*/) {
    const auto [first, last] = bounds.value_or(Region{at, at});
    bounds = {{std::min(first.i, at.i), std::min(first.j, at.j)},
              {std::max(last.i, at.i), std::max(last.j, at.j)}};
  });
  Patch sheet(bounds.value_or(Region{}));
  const auto deviation = static_cast<float>(response.deviation);
  for_each_point([&](Step at, float height) { sheet.at(at.i, at.j) = deviation * height; });
  return sheet;
}

/// After how many samples the offsets lie on the raster as they did, with `count` of them to a base cell.
int samples_to_repeat(const WindowAxis& axis, int count) {
  return axis.intervals / std::gcd(axis.intervals, axis.cells * count);
}

void add_response(const Response& response, const WindowedLattice& seen, std::span<const Kernel> columns,
                  std::span<const Kernel> rows, CurvatureSums& sums) {
  const LatticeSampler sampler = seen.sampler();
  const Patch transposed = transposed_on_sheet(response, sampler);
  const int steps_per_cell = seen.lattice.scheme().scale(seen.lattice.rounds());
  const bool square = seen.lattice.scheme().shape == CellShape::square;

  // The sums repeat with the offsets, so one period is enough. Rows of triangles never come round again.
  const auto one_period = [&](std::span<const Kernel> kernels, const WindowAxis& axis) {
    return kernels.first(
        std::min<std::size_t>(kernels.size(), samples_to_repeat(axis, steps_per_cell / response.spacing)));
  };
  columns = one_period(columns, seen.window.x);
  if (square) rows = one_period(rows, seen.window.y);
  CurvatureSums period({static_cast<int>(columns.size()), static_cast<int>(rows.size())});

  const Step east = sampler.on_sheet({response.spacing, 0}).value();
  const Step south = sampler.on_sheet({0, response.spacing}).value();
  Repeats across{transposed.first.j, transposed.heights.height(), east.i};
  Repeats down{transposed.first.i, transposed.heights.width(), square ? south.j : 2 * south.j};
  if (const std::optional<Step>& cells = seen.lattice.period()) {
    across.period = cells->i * steps_per_cell;
    down.period = cells->j * steps_per_cell;
  }
  add_copies(transposed.heights, columns, across, rows, down, period);
  if (!square) {
    // A triangular lattice is two rectangular ones: its even rows and its odd.
    across.first += south.i;
    down.first += south.j;
    add_copies(transposed.heights, columns, across, rows, down, period);
  }
  sums.add(period);
}

/// The sum of h(p)·h(p + step), for a step that does not go up.
double correlation(const Grid<float>& heights, Step step) {
  const int width = heights.width() - std::abs(step.i);
  if (width <= 0) return 0;
  std::vector<double> sums(width);
  for (int y = 0; y + step.j < heights.height(); ++y) {
    stop_if_asked();
    const float* here = &heights(std::max(-step.i, 0), y);
    const float* there = &heights(std::max(step.i, 0), y + step.j);
    for (int x = 0; x < width; ++x) sums[x] += static_cast<double>(here[x]) * there[x];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// The rule of a chain of responses: the first chain is the base's.
std::optional<int> rule_of(int chain) { return chain == 0 ? std::nullopt : std::optional(chain - 1); }

int chains_of(const Lattice& lattice) { return static_cast<int>(lattice.scheme().rules.size()) + 1; }

}  // namespace

CurvatureSums exact_curvatures(const WindowedLattice& seen, double scale, const Progress& progress) {
  const Size inside = inside_border(seen.window.raster(), crease_border);
  const std::vector<Kernel> columns = kernels_of(seen.sampler(), RasterAxis::columns, inside.width, scale);
  const std::vector<Kernel> rows = kernels_of(seen.sampler(), RasterAxis::rows, inside.height, scale);
  std::vector<CurvatureSums> parts(chains_of(seen.lattice), CurvatureSums(inside));
  StepCounter counter(progress, "exact creases", std::ssize(parts));
  parallel_for(chains_of(seen.lattice), [&](int chain) {
    for_each_response(seen.lattice, rule_of(chain), [&](const Response& response) {
      add_response(response, seen, columns, rows, parts[chain]);
    });
    counter.step();
  });
  for (std::size_t chain = 1; chain < parts.size(); ++chain) parts.front().add(parts[chain]);
  return std::move(parts.front());
}

Curve exact_variogram(const WindowedLattice& seen) {
  constexpr int lags = 6;
  const LatticeSampler sampler = seen.sampler();
  std::vector<std::array<double, lags>> parts(chains_of(seen.lattice));
  parallel_for(chains_of(seen.lattice), [&](int chain) {
    for_each_response(seen.lattice, rule_of(chain), [&](const Response& response) {
      const Grid<float> heights = transposed_on_sheet(response, sampler).heights;
      const double energy = correlation(heights, {});
      for (const Step way : sampler.sheet_directions()) {
        const int sign = way.i < 0 ? -1 : 1;
        const auto at = [&](int lag) {
          return correlation(heights, {sign * lag * way.j, sign * lag * way.i});
        };
        double near = at(1);
        for (int n = 0; n < lags; ++n) {
          const double far = at(2 << n);
          parts[chain][n] += (6 * energy - 8 * near + 2 * far) / response.spacing / response.spacing;
          near = far;
        }
      }
    });
  });
  Curve curve;
  for (int n = 0; n < lags; ++n) {
    curve.push_back({static_cast<double>(1 << n), 0});
    for (const auto& part : parts) curve.back().y += part[n];
  }
  return curve;
}

}  // namespace scarp
