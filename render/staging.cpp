#include "scarp/render/staging.hpp"

#include <fmt/core.h>

#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/render/surface/planet.hpp"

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
  Grid<float> all(size);
  parallel_for(size.height, [&](int row) {
    for (int column = 0; column < size.width; ++column) {
      all(column, row) = tile(column % period.width, row % period.height);
    }
  });
  return all;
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
      const Vec3 at = globe_frame(90 - (row + 0.5) * 180 / rows, (column + 0.5) * 180 / rows - 180).z;
      const Vec2 place =
          centre + Vec2(at.y, -at.z) * (static_cast<float>(side - 1) / 2 / (1 + std::abs(at.x)));
      sphere(column, row) = GridCell(plane.size(), place.x, place.y).blend_of(plane);
    }
  });
  return sphere;
}

bool has_whole_cell(const Grid<float>& heights) {
  for (int y = 1; y < heights.height(); ++y) {
    for (int x = 1; x < heights.width(); ++x) {
      if (!std::isnan(heights(x - 1, y - 1)) && !std::isnan(heights(x, y - 1)) &&
          !std::isnan(heights(x - 1, y)) && !std::isnan(heights(x, y)))
        return true;
    }
  }
  return false;
}

std::optional<float> sea_level(const Scene& scene, Terrain& terrain) {
  if (scene.water.level) return static_cast<float>(*scene.water.level);
  if (scene.water.coverage == 0) return std::nullopt;
  if (scene.water.coverage) return flood(terrain, *scene.water.coverage);

  const Style style = scene.surface.style;
  const bool is_sphere = terrain.domain == Domain::sphere;
  if (style == Style::grey) return std::nullopt;
  if (terrain.sea_level) return terrain.sea_level;
  const HeightRange range = height_range(terrain.heights);
  if (style == Style::clay || range.span() == 0) return std::nullopt;
  if (scene.terrain.algorithm().empty()) {
    // A surveyed planet gives its heights from the sea.
    if (is_sphere && range.min < 0 && range.max > 0) return 0.f;
    return style == Style::mask ? std::optional(0.f) : std::nullopt;
  }
  if (is_sphere) return flood(terrain, 0.64);
  return flood(terrain, style == Style::mask ? 0.5 : 0.14);
}

}  // namespace

Terrain staged(const Scene& scene, Terrain terrain) {
  if (terrain.heights.width() < 2 || terrain.heights.height() < 2) {
    refuse(fmt::format("a picture needs at least 2×2 heights, and this terrain has {}×{}",
                       terrain.heights.width(), terrain.heights.height()));
  }
  const ViewSettings& view = scene.view;
  if (view.repeat > 1) terrain.heights = repeated(terrain.heights, view.repeat);
  const bool needs_sphere = view.kind == ViewKind::globe ||
                            (view.kind == ViewKind::map && view.projection != ViewSettings().projection);
  if (needs_sphere && terrain.domain == Domain::plane) {
    // A file is taken at its word as a map of the world.
    if (!scene.terrain.algorithm().empty()) terrain.heights = wrapped_on_sphere(terrain.heights);
    terrain.domain = Domain::sphere;
    terrain.cell_size.reset();
  }
  terrain.sea_level = sea_level(scene, terrain);
  if (view.kind == ViewKind::mountain || view.kind == ViewKind::wireframe) terrain.domain = Domain::plane;
  if (!has_whole_cell(terrain.heights)) {
    refuse(
        "every cell of this terrain touches a hole, so there is nothing to draw; set terrain.holes to fill");
  }
  return terrain;
}

}  // namespace scarp
