#include "scarp/gen/layers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/hydrology/flood.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr double degrees_per_radian = 180 / std::numbers::pi;

/// The rise for each unit of ground, along the axes of a `GroundCell`.
struct Gradient {
  double across = 0;
  double up = 0;
  Point north;
};

/// The mean rise a sample along three parallel lines, weighted 1, 2, 1. `at(along, across)` is NaN in a hole
/// and off the raster, where a line falls back on the half of it that is known.
template <class At>
double horn_difference(const At& at) {
  double sum = 0;
  double weights = 0;
  for (int across = -1; across <= 1; ++across) {
    double rise = (at(1, across) - at(-1, across)) / 2;
    if (std::isnan(rise)) rise = at(1, across) - at(0, across);
    if (std::isnan(rise)) rise = at(0, across) - at(-1, across);
    if (std::isnan(rise)) continue;
    const double weight = across == 0 ? 2 : 1;
    sum += weight * rise;
    weights += weight;
  }
  return weights > 0 ? sum / weights : 0;
}

template <class T, class Function>
Grid<T> from_gradients(const Terrain& terrain, T in_hole, const Function& function) {
  const Grid<float>& heights = terrain.heights;
  const int width = heights.width();
  require_memory_per_sample(heights.size(), sizeof(T));
  const GroundSpacing spacing(terrain);
  const Size period = period_of(terrain);
  const auto height_at = [&](int x, int y) -> double {
    if (terrain.domain == Domain::sphere) x = (x + width) % width;
    if (terrain.is_periodic)
      return heights((x + period.width) % period.width, (y + period.height) % period.height);
    return x < 0 || y < 0 || x >= width || y >= heights.height() ? NAN : heights(x, y);
  };
  Grid<T> result(heights.size(), in_hole);
  parallel_for(heights.height(), [&](int y) {
    for (int x = 0; x < width; ++x) {
      if (std::isnan(heights(x, y))) continue;
      const double east =
          horn_difference([&](int along, int across) { return height_at(x + along, y + across); });
      const double north =
          horn_difference([&](int along, int across) { return height_at(x + across, y - along); });
      const GroundCell cell = spacing.at(x, y);
      const double up = north / cell.height;
      result(x, y) = function(Gradient{(east - up * cell.skew) / cell.width, up, cell.north});
    }
  });
  return result;
}

TerrainLayer slope(const Terrain& terrain) {
  const auto angle = [](Gradient rise) {
    return static_cast<float>(degrees_per_radian * std::atan(std::hypot(rise.across, rise.up)));
  };
  return {from_gradients<float>(terrain, NAN, angle), "°"};
}

TerrainLayer aspect(const Terrain& terrain) {
  const auto bearing = [](Gradient rise) {
    if (rise.across == 0 && rise.up == 0) return NAN;
    const double eastward = rise.across * rise.north.y - rise.up * rise.north.x;
    const double northward = rise.across * rise.north.x + rise.up * rise.north.y;
    return std::fmod(static_cast<float>(180 + degrees_per_radian * std::atan2(eastward, northward)), 360.0F);
  };
  return {from_gradients<float>(terrain, NAN, bearing), "°"};
}

TerrainLayer drainage(const Terrain& terrain) {
  const std::string unit = height_unit(terrain);
  Grid<float> areas(terrain.heights.size());
  std::ranges::copy(flood_of(terrain).areas.values(), areas.values().begin());
  return {std::move(areas), unit.empty() ? "" : unit + "²"};
}

TerrainLayer water(const Terrain& terrain) {
  require_memory_per_sample(terrain.heights.size(), sizeof(float));
  Grid<float> depths = terrain.heights;
  for (float& value : depths.values()) {
    if (!std::isnan(value)) value = std::max(terrain.sea_level.value_or(value) - value, 0.0F);
  }
  return {std::move(depths), height_unit(terrain)};
}

constexpr std::pair<std::string_view, TerrainLayer (*)(const Terrain&)> derivations[] = {
    {"slope", slope}, {"aspect", aspect}, {"drainage", drainage}, {"water", water}};

}  // namespace

std::vector<std::string> derived_layer_names() {
  std::vector<std::string> names;
  for (const auto& [name, derive] : derivations) names.emplace_back(name);
  return names;
}

TerrainLayer derive_layer(const Terrain& terrain, std::string_view name) {
  if (const auto own = terrain.layers.find(std::string(name)); own != terrain.layers.end())
    return own->second;
  for (const auto& [known, derive] : derivations) {
    if (known == name) return derive(terrain);
  }
  refuse(unknown_name("layer", name, derived_layer_names()));
}

Grid<std::array<float, 3>> ground_normals(const Terrain& terrain) {
  return from_gradients(terrain, std::array<float, 3>{0, 0, 1}, [](Gradient rise) {
    const double length = std::hypot(rise.across, rise.up, 1.0);
    return std::array{static_cast<float>(-rise.across / length), static_cast<float>(-rise.up / length),
                      static_cast<float>(1 / length)};
  });
}

}  // namespace scarp
