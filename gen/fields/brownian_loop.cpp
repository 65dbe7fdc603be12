#include "scarp/gen/fields/brownian_loop.hpp"

#include <algorithm>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/normal.hpp"

namespace scarp {
namespace {

/// How much larger than the loop a fitted window is.
constexpr double fitted_margin = 1.18;

enum class Ground : std::uint8_t { land, sea, loop };

/// Lévy's construction: given its ends, a point of a bridge is Gaussian about the line between them.
void bisect(std::span<Point> path, double step_time, std::uint64_t key, std::int64_t node) {
  const auto steps = static_cast<double>(path.size() - 1);
  const std::size_t middle = (path.size() - 1) / 2;
  if (middle == 0) return;
  const double share = static_cast<double>(middle) / steps;
  const double deviation = std::sqrt(share * (1 - share) * steps * step_time);
  const auto between = [&](double from, double to, int axis) {
    return from + share * (to - from) + deviation * normal(nth_hash(key, 2 * node + axis));
  };
  path[middle] = {between(path.front().x, path.back().x, 0), between(path.front().y, path.back().y, 1)};
  bisect(path.first(middle + 1), step_time, key, 2 * node);
  bisect(path.subspan(middle), step_time, key, 2 * node + 1);
}

struct Box {
  Point low;
  Point high;
};

Box bounds_of(const std::vector<Point>& path, Box box) {
  for (const Point point : path) {
    box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
           {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
  }
  return box;
}

/// Calls `visit(place, length)` for each piece of the path, cut so that none is as long as `longest`.
template <class Visit>
void walk(const std::vector<Point>& path, double longest, Visit visit) {
  for (std::size_t n = 1; n < path.size(); ++n) {
    const Point step{path[n].x - path[n - 1].x, path[n].y - path[n - 1].y};
    const double length = std::sqrt(step.x * step.x + step.y * step.y);
    const int parts = static_cast<int>(length / longest) + 1;
    for (int part = 0; part < parts; ++part) {
      const double share = static_cast<double>(part) / parts;
      visit(Point{path[n - 1].x + share * step.x, path[n - 1].y + share * step.y}, length / parts);
    }
  }
}

void flood_from_corner(Grid<Ground>& canvas) {
  std::vector<std::pair<int, int>> seeds = {{0, 0}};
  while (!seeds.empty()) {
    auto [left, y] = seeds.back();
    seeds.pop_back();
    if (canvas(left, y) != Ground::land) continue;
    int right = left;
    while (left > 0 && canvas(left - 1, y) == Ground::land) --left;
    while (right + 1 < canvas.width() && canvas(right + 1, y) == Ground::land) ++right;
    std::fill_n(&canvas(left, y), right - left + 1, Ground::sea);
    for (const int next : {y - 1, y + 1}) {
      if (next < 0 || next == canvas.height()) continue;
      for (int x = left; x <= right; ++x) {
        const bool opens = x == left || canvas(x - 1, next) != Ground::land;
        if (opens && canvas(x, next) == Ground::land) seeds.emplace_back(x, next);
      }
    }
  }
}

/// What is enclosed depends on the whole loop, so this holds all of it even if the raster does not.
struct LoopRaster {
  Grid<Ground> ground;
  int left = 0;  ///< Where the raster starts.
  int top = 0;
};

LoopRaster flooded(const BrownianLoop& loop, Size raster) {
  const Box box = bounds_of(loop.path, {{0, 0}, {raster.width - 1.0, raster.height - 1.0}});
  const int left = static_cast<int>(std::ceil(-box.low.x)) + 1;
  const int top = static_cast<int>(std::ceil(-box.low.y)) + 1;
  const Size size{left + static_cast<int>(box.high.x) + 3, top + static_cast<int>(box.high.y) + 3};
  require_memory_per_sample(size, sizeof(Ground) + 2 * sizeof(float));
  Grid<Ground> ground(size, Ground::land);
  // The marked samples touch at least at their corners, which a flood along rows and columns cannot pass.
  walk(loop.path, 1, [&](Point at, double /*length*/) {
    ground(static_cast<int>(std::lround(at.x)) + left, static_cast<int>(std::lround(at.y)) + top) =
        Ground::loop;
  });
  flood_from_corner(ground);
  return {std::move(ground), left, top};
}

/// For each sample, how far along its column the nearest one of the other kind is; negative at sea.
Grid<float> column_distances(const Grid<Ground>& canvas) {
  const auto far = static_cast<float>(canvas.width() + canvas.height());
  Grid<float> distances(canvas.size());
  std::ranges::transform(canvas.values(), distances.values().begin(),
                         [=](Ground ground) { return ground == Ground::sea ? -far : far; });
  const auto spread = [&](int from, int to) {
    for (int x = 0; x < canvas.width(); ++x) {
      float& here = distances(x, to);
      const float there = distances(x, from);
      here = std::copysign(std::min(std::abs(here), here * there < 0 ? 1 : std::abs(there) + 1), here);
    }
  };
  for (int y = 1; y < canvas.height(); ++y) spread(y - 1, y);
  for (int y = canvas.height() - 1; y > 0; --y) spread(y, y - 1);
  return distances;
}

/// The Euclidean distances from the samples of one row to the other kind, for those whose kind has `sign`:
/// the lower envelope of a parabola over each column.
std::vector<double> row_distances(std::span<const float> columns, float sign) {
  const int width = static_cast<int>(columns.size());
  const auto parabola = [&](int apex, double x) {
    const double rise = std::max(sign * columns[apex], 0.0F);
    return rise * rise + (x - apex) * (x - apex);
  };
  const auto crossing = [&](int a, int b) { return (parabola(b, 0) - parabola(a, 0)) / (2 * (b - a)); };
  std::vector<int> apexes;
  for (int x = 0; x < width; ++x) {
    while (apexes.size() > 1 && crossing(apexes.back(), x) <= crossing(apexes.end()[-2], apexes.back())) {
      apexes.pop_back();
    }
    apexes.push_back(x);
  }
  std::vector<double> distances(width);
  std::size_t lowest = 0;
  for (int x = 0; x < width; ++x) {
    while (lowest + 1 < apexes.size() && parabola(apexes[lowest + 1], x) <= parabola(apexes[lowest], x))
      ++lowest;
    distances[x] = std::sqrt(parabola(apexes[lowest], x));
  }
  return distances;
}

}  // namespace

void LoopSettings::declare(Parameters& p) {
  p.add("steps", steps, takes::whole(4, 1 << 24),
        "Of the random walk. Doubling them keeps the loop's shape.");
  p.add("extent", extent, takes::number(0.25, 100),
        "The longer side of the window, centred on the loop, in the loop's own units. Unset, it fits the "
        "loop.");
  p.add("drawing", drawing, takes::choice<LoopDrawing>({"loop", "loop-over-fill", "fill"}),
        "A flat figure in place of the 3D island: a picture in .png and .svg, and elsewhere heights of 0, 1 "
        "and 2.");
}

BrownianLoop brownian_loop(std::uint64_t seed, Size raster, const LoopSettings& settings) {
  BrownianLoop loop{std::vector<Point>(settings.steps + 1)};
  bisect(loop.path, 1.0 / settings.steps, hash(seed), 1);

  const Box box = bounds_of(loop.path, {});
  loop.spacing = settings.extent ? *settings.extent / std::max(raster.width, raster.height)
                                 : fitted_margin * std::max((box.high.x - box.low.x) / raster.width,
                                                            (box.high.y - box.low.y) / raster.height);
  for (Point& point : loop.path) {
    point = {(point.x - (box.low.x + box.high.x) / 2) / loop.spacing + (raster.width - 1) / 2.0,
             (point.y - (box.low.y + box.high.y) / 2) / loop.spacing + (raster.height - 1) / 2.0};
  }
  return loop;
}

Grid<float> loop_density(const BrownianLoop& loop, Size raster) {
  require_memory_per_sample(raster, sizeof(float));
  Grid<float> density(raster);
  walk(loop.path, 0.5, [&](Point at, double length) {
    const Point corner{std::floor(at.x), std::floor(at.y)};
    for (const double x : {corner.x, corner.x + 1}) {
      for (const double y : {corner.y, corner.y + 1}) {
        if (x < 0 || y < 0 || x >= raster.width || y >= raster.height) continue;
        density(static_cast<int>(x), static_cast<int>(y)) +=
            static_cast<float>(length * (1 - std::abs(x - at.x)) * (1 - std::abs(y - at.y)));
      }
    }
  });
  return density;
}

Grid<float> land_mask(const BrownianLoop& loop, Size raster) {
  const LoopRaster canvas = flooded(loop, raster);
  Grid<float> mask(raster);
  for (int y = 0; y < raster.height; ++y) {
    std::ranges::transform(canvas.ground.row(canvas.top + y).subspan(canvas.left, raster.width),
                           mask.row(y).begin(),
                           [](Ground ground) { return ground == Ground::sea ? 0.0F : 1.0F; });
  }
  return mask;
}

Grid<float> distance_inland(const BrownianLoop& loop, Size raster) {
  const LoopRaster canvas = flooded(loop, raster);
  const Grid<float> columns = column_distances(canvas.ground);
  Grid<float> distances(raster);
  parallel_for(raster.height, [&](int y) {
    const std::vector<double> to_sea = row_distances(columns.row(canvas.top + y), 1);
    const std::vector<double> to_land = row_distances(columns.row(canvas.top + y), -1);
    for (int x = 0; x < raster.width; ++x) {
      // The coast runs half way between samples.
      const double distance = to_sea[canvas.left + x] - to_land[canvas.left + x];
      distances(x, y) = static_cast<float>(distance - std::copysign(0.5, distance));
    }
  });
  return distances;
}

}  // namespace scarp
