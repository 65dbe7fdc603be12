#include "scarp/render/world/preprocess.hpp"

#include <fmt/core.h>

#include <numeric>

#include "scarp/core/geo/frame.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/shapes/surround.hpp"

namespace scarp {
namespace {

Grid<float> repeated(const Grid<float>& tile, int times) {
  // Where the last column or row restates the first, the copies share it.
  bool shares_column = true;
  for (int row = 0; row < tile.height(); ++row)
    shares_column &= tile.row(row).front() == tile.row(row).back();
  const bool shares_row = std::ranges::equal(tile.row(0), tile.row(tile.height() - 1));
  const Size period{tile.width() - (shares_column ? 1 : 0), tile.height() - (shares_row ? 1 : 0)};
  const Size size{tile.width() + period.width * (times - 1), tile.height() + period.height * (times - 1)};
  if (std::max(size.width, size.height) > max_raster_side) {
    refuse(fmt::format("view.repeat = {} makes a {}×{} terrain; the limit is {} a side", times, size.width,
                       size.height, max_raster_side));
  }
  require_memory(4.0 * static_cast<double>(size.area()), "the repeated terrain");
  return scarp::repeated(scarp::repeated(tile, period), size);
}

/// Lays a plane over the hemisphere about 0° N 0° E, and its mirror image over the other. Read as an
/// equirectangular map instead, it would have a seam and two pinched poles.
Grid<float> wrapped_on_sphere(const Grid<float>& plane) {
  const int side = std::min(plane.width(), plane.height());
  const int rows = std::clamp(side, 64, 4096);
  Grid<float> sphere({2 * rows, rows});
  const Vec2 centre = Vec2(Imath::V2i(plane.width() - 1, plane.height() - 1)) / 2;
  parallel_for(rows, [&](int row) {
    for (int column = 0; column < sphere.width(); ++column) {
      const Vec3 at = direction_of({1. * column, 1. * row}, sphere.size());
      const Vec2 place =
          centre + Vec2(at.y, -at.z) * (static_cast<float>(side - 1) / 2 / (1 + std::abs(at.x)));
      sphere(column, row) = GridCell(plane.size(), place.x, place.y).blend_of(plane);
    }
  });
  return sphere;
}

/// How many cells pass the test at all four corners, up to `enough`.
template <class Test>
std::size_t count_cells(const Grid<float>& heights, const Test& test, std::size_t enough = SIZE_MAX) {
  std::size_t count = 0;
  for (int y = 1; y < heights.height() && count < enough; ++y) {
    for (int x = 1; x < heights.width(); ++x)
      count += test(heights(x, y)) && test(heights(x - 1, y)) && test(heights(x, y - 1)) &&
               test(heights(x - 1, y - 1));
  }
  return count;
}

/// The nearest heights below and above a level; infinite where there is none.
HeightRange heights_beside(const Grid<float>& heights, float level) {
  HeightRange beside{-infinity, infinity};
  for (const float height : heights.values()) {
    if (height < level) beside.min = std::max(beside.min, height);
    if (height > level) beside.max = std::min(beside.max, height);
  }
  return beside;
}

/// Whether much of it is dead level at exactly 0, as surveys store the sea. Rounded heights that only cross 0
/// are just as level one step above and below.
bool has_sea_at_zero(const Grid<float>& heights) {
  constexpr double least_share = 0.005;
  constexpr std::size_t least_lead = 3;
  const auto level_cells = [&](float level) {
    return count_cells(heights, std::bind_front(std::equal_to(), level));
  };
  const std::size_t at_zero = level_cells(0);
  if (static_cast<double>(at_zero) <= least_share * static_cast<double>(heights.size().area())) return false;
  const auto [below, above] = heights_beside(heights, 0);
  // With no ground below it, 0 is a floor, and a level plain beside it is a coast's.
  if (std::isinf(below)) return true;
  return at_zero > least_lead * std::max(level_cells(below), level_cells(above));
}

/// A sea of about that share. Where it would end on a wide plain it stops at the nearer cliff, since to meet
/// the share exactly would cut a coast into the plain that the heights do not have.
float usual_sea(Terrain& terrain, double share) {
  constexpr double wide_plain = 0.05;  // Of the whole area.
  const float level = area_quantile(terrain.heights, terrain.domain, share);
  const double with_plain = 1 - land_share(terrain, level);
  const double without = 1 - land_share(terrain, std::nextafter(level, -infinity));
  if (with_plain - without < wide_plain) return flood(terrain, share);
  const auto [below, above] = heights_beside(terrain.heights, level);
  const bool covers_plain = std::isinf(below) || (!std::isinf(above) && with_plain - share < share - without);
  return std::midpoint(level, covers_plain ? above : below);
}

}  // namespace

std::optional<float> sea_level(Terrain& terrain, const Preprocess& preprocess) {
  using Rule = DefaultSea::Rule;
  if (preprocess.sea_share == 0) return std::nullopt;
  if (preprocess.sea_share) return flood(terrain, *preprocess.sea_share);
  const DefaultSea& sea = preprocess.default_sea;
  if (sea.rule == Rule::none) return std::nullopt;
  if (terrain.sea_level) return terrain.sea_level;
  const HeightRange range = height_range(terrain.heights);
  if (range.span() == 0) return std::nullopt;
  const bool is_file = preprocess.source == TerrainSource::file;
  if (is_file && preprocess.zero_is_sea && range.max > 0 && has_sea_at_zero(terrain.heights)) return 0.f;
  if (sea.rule == Rule::own_coast) return std::nullopt;
  const bool is_sphere = terrain.domain == Domain::sphere;
  if (!is_file) return usual_sea(terrain, is_sphere ? sea.sphere_share : sea.plane_share);
  // A surveyed planet gives its heights from the sea.
  const bool is_planet = is_sphere && range.min < 0 && range.max > 0;
  return is_planet || sea.rule == Rule::always ? std::optional(0.f) : std::nullopt;
}

Terrain prepared(Terrain terrain, const Preprocess& preprocess) {
  if (terrain.heights.width() < 2 || terrain.heights.height() < 2) {
    refuse(fmt::format("a picture needs at least 2×2 heights, and this terrain has {}×{}",
                       terrain.heights.width(), terrain.heights.height()));
  }
  const Size given = terrain.heights.size();
  if (preprocess.repeat > 1) terrain.heights = repeated(terrain.heights, preprocess.repeat);
  if (preprocess.domain == Domain::sphere && terrain.domain == Domain::plane &&
      !MapFrame(terrain).is_on_planet()) {
    // A file with no place on a planet is taken at its word as a map of the world.
    if (preprocess.source == TerrainSource::algorithm) terrain.heights = wrapped_on_sphere(terrain.heights);
    terrain.domain = Domain::sphere;
    terrain.is_periodic = false;
    terrain.cell_size.reset();
    terrain.georeference.reset();
  }
  if (terrain.heights.size() != given) terrain.layers.clear();
  terrain.sea_level = sea_level(terrain, preprocess);
  if (preprocess.domain == Domain::plane && terrain.domain == Domain::sphere) {
    terrain.georeference = own_coordinates(terrain);  // Its places stay longitudes and latitudes.
    terrain.domain = Domain::plane;
  }
  if (count_cells(
          terrain.heights, [](float height) { return !std::isnan(height); }, 1) == 0) {
    refuse(
        "every cell of this terrain touches a hole, so there is nothing to draw; set terrain.holes to fill");
  }
  if (preprocess.fills_outside) add_outskirts(terrain.heights);
  return terrain;
}

}  // namespace scarp
