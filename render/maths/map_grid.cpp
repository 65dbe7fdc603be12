#include "scarp/render/maths/map_grid.hpp"

#include <fmt/core.h>

#include "scarp/core/error.hpp"
#include "scarp/render/maths/projection.hpp"

namespace scarp {
namespace {

Point pixel_at(const Vec2& place) { return {place.x - 0.5, place.y - 0.5}; }
Vec2 place_at(Point pixel) { return Vec2(Imath::V2d(pixel.x + 0.5, pixel.y + 0.5)); }

MapFrame fitted(const MapSheet& sheet, Size picture, double zoom, std::optional<MapPoint> aim) {
  const auto [west, south, east, north] = sheet.bounds;
  const Imath::V2d size(picture.width, picture.height);
  const Imath::V2d extent((east - west) * sheet.x_stretch, north - south);
  Imath::V2d pitch(std::max(extent.x / size.x, extent.y / size.y));
  // A picture has whole pixels, so its shape misses the sheet's by up to one. That is not left as a gap.
  if (const Imath::V2d spare = size - extent / pitch; std::max(spare.x, spare.y) < 1) pitch = extent / size;
  Georeference grid = sheet.system;
  grid.x_step = pitch.x / sheet.x_stretch / zoom;
  grid.y_step = pitch.y / zoom;
  const MapPoint centre = aim.value_or(MapPoint{(west + east) / 2, (south + north) / 2});
  grid.west = centre.x - grid.x_step * size.x / 2;
  grid.north = centre.y + grid.y_step * size.y / 2;
  return {grid, picture};
}

}  // namespace

MapSheet own_sheet(const Terrain& terrain) {
  const Georeference own = own_coordinates(terrain);
  const CellSize cell = terrain.domain == Domain::plane ? terrain.cell_size.value_or(CellSize()) : CellSize();
  return {own, own.extent(terrain.heights.size()), cell.east / own.x_step / (cell.north / own.y_step)};
}

MapSheet projected_sheet(const MapFrame& raster, Domain domain, const std::string& projection) try {
  const Georeference& ground = raster.georeference();
  MapSheet sheet{grid_in(regional_definition(projection, centre_of(raster)), ground), {}, 1, true};
  const MapFrame shown = domain == Domain::sphere ? area_of_use(sheet.system, ground) : raster;
  sheet.bounds = bounds_in(shown, sheet.system);
  const Extent degrees = shown.georeference().extent(shown.size());
  sheet.is_whole_planet = domain == Domain::sphere && !sheet.system.in_degrees &&
                          degrees.north - degrees.south > 179 && degrees.east - degrees.west > 359;
  if (sheet.system.in_degrees)
    sheet.x_stretch = std::cos(radians((sheet.bounds.south + sheet.bounds.north) / 2));
  return sheet;
} catch (const Error& error) {
  refuse(fmt::format("view.projection = \"{:.200}\": {}", projection, error.what()));
}

MapGrid::MapGrid(const Terrain& terrain, const MapSheet& sheet, Size picture, double zoom,
                 std::optional<Point> aim)
    : terrain_(terrain),
      sheet_(sheet),
      pixels_(fitted(sheet, picture, 1, std::nullopt)),
      wraps_(terrain.domain == Domain::sphere) {
  std::optional<MapPoint> centre;
  if (aim && sheet.is_reprojected) {
    const std::optional<Point> pixel = Reprojection(terrain_, pixels_)(*aim);
    if (!pixel) refuse("camera.aim is at a place that view.projection does not show");
    centre = pixels_.coordinates_of(*pixel);
  } else if (aim) {
    centre = terrain_.coordinates_of(*aim);
  }
  pixels_ = fitted(sheet, picture, zoom, centre);
  if (!sheet.is_reprojected) return;
  to_pixels_.emplace(terrain_, pixels_);
  to_terrain_.emplace(pixels_, terrain_);
}

Vec2 MapGrid::place_of(MapPoint on_sheet) const {
  // By hand, since the frame would take a longitude at its edge round to the other side.
  const Georeference& grid = pixels_.georeference();
  return Vec2(Imath::V2d((on_sheet.x - grid.west) / grid.x_step, (grid.north - on_sheet.y) / grid.y_step));
}

std::optional<Vec2> MapGrid::place_of(Point sample) const {
  const double width = terrain_.size().width;
  if (wraps_) sample.x = (width - 1) / 2 + std::remainder(sample.x - (width - 1) / 2, width);
  if (!to_pixels_) return place_of(terrain_.coordinates_of(sample));
  const std::optional<Point> pixel = (*to_pixels_)(sample);
  return pixel ? std::optional(place_at(*pixel)) : std::nullopt;
}

std::optional<Vec2> MapGrid::place_of(LonLat place) const {
  const std::optional<Point> pixel = pixels_.sample_at(place);
  return pixel ? std::optional(place_at(*pixel)) : std::nullopt;
}

double MapGrid::rotation() const {
  const Vec2 centre = to_vec2(pixels_.size()) / 2;
  const std::optional<Point> sample = sample_at(centre);
  const std::optional<Vec2> up = sample ? place_of(Point{sample->x, sample->y - 1}) : std::nullopt;
  return up ? std::atan2(up->x - centre.x, centre.y - up->y) * 180 / std::numbers::pi : 0;
}

std::optional<Point> MapGrid::sample_at(const Vec2& place) const {
  if (to_terrain_) return (*to_terrain_)(pixel_at(place));
  const MapPoint at = pixels_.coordinates_of(pixel_at(place));
  const Georeference& own = terrain_.georeference();
  return Point{(at.x - own.west) / own.x_step - 0.5, (own.north - at.y) / own.y_step - 0.5};
}

std::optional<LonLat> MapGrid::lon_lat_at(const Vec2& place) const {
  return pixels_.lon_lat_of(pixel_at(place));
}

}  // namespace scarp
