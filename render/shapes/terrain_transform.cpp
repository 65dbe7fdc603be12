#include "scarp/render/shapes/terrain_transform.hpp"

#include <fmt/core.h>

#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/shapes/displaced_sphere.hpp"

namespace scarp {
namespace {

constexpr double max_planet_relief = 4;
// Rays lose precision on anything taller, and it would be a needle in any case.
constexpr double max_top = 50;
constexpr double max_overshoot = 100;  // Of heights beyond `view.range`, in its own spans.

}  // namespace

HeightRange spanned_range(HeightRange heights, const std::optional<Interval>& given) {
  if (!given) return heights;
  const HeightRange range{static_cast<float>(given->low), static_cast<float>(given->high)};
  const double reach = max_overshoot * range.span();
  if (reach == 0 || heights.max > range.max + reach || heights.min < range.min - reach) {
    refuse(fmt::format("view.range = [{}, {}] is far from this terrain's heights, which run from {} to {}",
                       range.min, range.max, heights.min, heights.max));
  }
  return range;
}

TerrainTransform::TerrainTransform(const Terrain& terrain, HeightRange heights, const VerticalScale& scale)
    : size(terrain.heights.size()),
      range(spanned_range(heights, scale.range)),
      metres_per_height(terrain.metres_per_unit) {
  const CellSize cell = terrain.cell_size.value_or(CellSize{});
  const double east = (size.width - 1) * cell.east;
  const double north = (size.height - 1) * cell.north;
  const double longer = std::max(east, north);
  half_extent = Vec2(Imath::V2d(east, north) / longer);
  double relief = scale.usual_relief;
  if (terrain.cell_size) {
    metres_per_unit = longer / 2 * terrain.metres_per_unit;
    relief = range.span() / (longer / 2);
  }
  const double height = std::min(scale.relief.value_or(relief) * scale.exaggeration, max_top);
  top = static_cast<float>(height);
  if (range.span() > 0) z_per_height = height / range.span();
  lowest = std::min(z(heights.min), 0.f);
  highest = std::max(z(heights.max), top);
}

Vec2 TerrainTransform::position(Point sample) const {
  return Vec2(Imath::V2d(half_extent.x * (2 * sample.x / (size.width - 1) - 1),
                         half_extent.y * (1 - 2 * sample.y / (size.height - 1))));
}

float TerrainTransform::z_at(const Grid<float>& heights, Point sample) const {
  return z(GridCell(size, static_cast<float>(sample.x), static_cast<float>(sample.y)).blend_of(heights));
}

std::optional<double> TerrainTransform::exaggeration() const {
  if (!metres_per_unit || z_per_height == 0) return std::nullopt;
  return z_per_height * *metres_per_unit / metres_per_height;
}

bool TerrainTransform::operator==(const TerrainTransform& other) const {
  return size == other.size && half_extent == other.half_extent && range.min == other.range.min &&
         top == other.top && z_per_height == other.z_per_height;
}

double planet_relief(const Terrain& terrain, HeightRange heights, const VerticalScale& scale) {
  double relief = scale.usual_relief;
  relief *= row_angle(terrain) * terrain.heights.height() / std::numbers::pi;  // A region has its share.
  if (const std::optional<double> radius = planet_radius(terrain))
    relief = spanned_range(heights, scale.range).span() / *radius;
  return std::min(scale.relief.value_or(relief) * scale.exaggeration, max_planet_relief);
}

}  // namespace scarp
