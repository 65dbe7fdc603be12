#include "scarp/core/heights/mosaic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/heights/placement.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

void require_one_map(const std::vector<TileFacts>& tiles, std::span<const fs::path> names) {
  const auto system_of = [&](std::size_t index) {
    const std::string name = MapFrame(tiles[index].place.value_or(Georeference()), {}).crs_name();
    return fmt::format("{} is in {}", names[index].string(), name.empty() ? "no coordinate system" : name);
  };
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const auto& place = tiles[index].place;
    if (!place || !tiles[index].is_own_place)
      refuse(
          fmt::format("cannot join {} to other tiles: it does not say where it lies", names[index].string()));
    if (!is_same_map(place->crs, tiles[0].place.value_or(*place).crs)) {
      refuse(fmt::format("cannot join these tiles: {}, and {}. Bring them into one with gdalwarp.",
                         system_of(0), system_of(index)));
    }
  }
}

Extent union_of(const std::vector<Extent>& parts) {
  Extent all = parts.front();
  for (const Extent& part : parts) {
    all = {std::min(all.west, part.west), std::min(all.south, part.south), std::max(all.east, part.east),
           std::max(all.north, part.north)};
  }
  return all;
}

double width_of(const Extent& extent) { return extent.east - extent.west; }

/// Tiles on both sides of the dateline are neighbours.
void gather_longitudes(std::vector<Extent>& parts) {
  std::vector<Extent> turned = parts;
  for (Extent& part : turned) {
    if (part.west + part.east < 0) part = {part.west + 360, part.south, part.east + 360, part.north};
  }
  if (width_of(union_of(turned)) < width_of(union_of(parts)) - 1) parts = turned;
}

/// The part of `all` within `crop`, whose longitudes are taken by the turn that is nearest.
Extent cropped(Extent all, Extent crop, const MosaicPlan& plan, bool is_globe) {
  const Extent given = crop;
  if (crop.east < crop.west && !plan.wraps)
    refuse(fmt::format("the crop's west, {}, is beyond its east, {}; give west, south, east, north",
                       crop.west, crop.east));
  if (crop.east <= crop.west) crop.east += 360;
  if (is_globe) all = {crop.west, all.south, crop.west + 360, all.north};
  if (plan.wraps && (crop.west >= all.east || crop.east <= all.west)) {
    const double turns = std::round((all.west + all.east - crop.west - crop.east) / 720);
    crop = {crop.west + 360 * turns, crop.south, crop.east + 360 * turns, crop.north};
  }
  const Extent both{std::max(all.west, crop.west), std::max(all.south, crop.south),
                    std::min(all.east, crop.east), std::min(all.north, crop.north)};
  if (both.west >= both.east || both.south >= both.north) {
    refuse(fmt::format(
        "the crop {},{},{},{} misses the terrain, whose bounds are {:.9g},{:.9g},{:.9g},{:.9g} in its own "
        "coordinates",
        given.west, given.south, given.east, given.north, all.west, all.south, all.east, all.north));
  }
  return both;
}

/// Sets the plan's grid to the cells of its finest tile that `wanted` touches.
void snap(MosaicPlan& plan, const Extent& wanted) {
  const Georeference& grid = plan.own_grid;
  const double left = std::floor((wanted.west - grid.west) / grid.x_step + crop_tolerance);
  const double top = std::floor((grid.north - wanted.north) / grid.y_step + crop_tolerance);
  const auto count = [](double far_edge, double first) {
    return static_cast<int>(std::clamp<double>(std::ceil(far_edge - crop_tolerance) - first, 1, INT_MAX));
  };
  plan.place = grid;
  plan.place.west += left * grid.x_step;
  plan.place.north -= top * grid.y_step;
  plan.laid_size = {count((wanted.east - grid.west) / grid.x_step, left),
                    count((grid.north - wanted.south) / grid.y_step, top)};
}

Size sphere_of(const TerrainSize& size) {
  const int width = std::holds_alternative<int>(size) ? std::get<int>(size) : std::get<Size>(size).width;
  if (const auto* exact = std::get_if<Size>(&size); width < 4 || (exact && *exact != sphere_size(*exact)))
    refuse("a sphere is twice as wide as it is high, so its size is its width alone, at least 4");
  return sphere_size({width, width});
}

}  // namespace

Size fitted_size(const TerrainSize& size, double width, double height) {
  if (const auto* exact = std::get_if<Size>(&size)) return *exact;
  const double scale = std::get<int>(size) / std::max(width, height);
  return {std::max(2, static_cast<int>(std::lround(width * scale))),
          std::max(2, static_cast<int>(std::lround(height * scale)))};
}

MosaicPlan plan_mosaic(const std::vector<TileFacts>& tiles, std::span<const fs::path> names,
                       const HeightWindow& window) {
  if (tiles.size() > 1) require_one_map(tiles, names);
  MosaicPlan plan;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const TileFacts& tile = tiles[index];
    const Georeference grid =
        tile.place.value_or(scene_coordinates(tile.size, tile.cell_size.value_or(CellSize())));
    plan.tile_bounds.push_back(grid.extent(tile.size));
    const double coarseness = grid.x_step * grid.y_step / (plan.own_grid.x_step * plan.own_grid.y_step);
    if (index > 0 && coarseness > 1 - crop_tolerance) continue;
    plan.own_grid = grid;
    plan.finest = index;
  }
  plan.wraps = plan.own_grid.in_degrees;
  if (plan.wraps) gather_longitudes(plan.tile_bounds);
  const Extent all = union_of(plan.tile_bounds);
  snap(plan, all);
  const bool is_globe = tiles.size() > 1 ? covers_the_globe(plan.place, plan.laid_size) : tiles[0].is_globe;
  if (is_globe) plan.wraps = plan.own_grid.in_degrees = plan.place.in_degrees = true;

  if (window.crop) {
    const Extent part = cropped(all, *window.crop, plan, is_globe);
    const double asked = width_of(*window.crop) + (width_of(*window.crop) < 0 ? 360 : 0);
    plan.is_clipped =
        asked - width_of(part) > plan.own_grid.x_step ||
        window.crop->north - window.crop->south - (part.north - part.south) > plan.own_grid.y_step;
    snap(plan, part);
    if (std::min(plan.laid_size.width, plan.laid_size.height) < 2) {
      refuse(fmt::format("the crop holds only {}×{} samples, which are {:.6g} apart", plan.laid_size.width,
                         plan.laid_size.height, plan.own_grid.x_step));
    }
  }
  if (is_globe && !window.crop) {
    plan.domain = Domain::sphere;
    plan.size = window.size ? sphere_of(*window.size) : sphere_size(plan.laid_size);
    if (plan.size.width >= sphere_size(plan.laid_size).width) return plan;
    plan.place = whole_globe(plan.size, plan.place.crs);
    plan.laid_size = plan.size;
    return plan;
  }
  plan.size = plan.laid_size;
  double width = plan.size.width;
  // With no cell size, only square cells have true proportions.
  const bool is_squared = is_globe && tiles[0].is_cell_settled && !tiles[0].cell_size;
  if (is_squared)
    width *= parallel_length(plan.place.extent(plan.size)) * plan.place.x_step / plan.place.y_step;
  if (window.size || is_squared) {
    const int longer = static_cast<int>(std::lround(std::max<double>(width, plan.size.height)));
    plan.size = fitted_size(window.size.value_or(longer), width, plan.size.height);
  }
  const Size laid{std::min(plan.size.width, plan.laid_size.width),
                  std::min(plan.size.height, plan.laid_size.height)};
  plan.place = resized_place(plan.place, plan.laid_size, laid);
  plan.laid_size = laid;
  return plan;
}

}  // namespace scarp
