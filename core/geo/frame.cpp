#include "scarp/core/geo/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scarp/core/geo/crs_transform.hpp"
#include "scarp/core/geo/units.hpp"

namespace scarp {

Georeference own_coordinates(const Terrain& terrain) {
  const auto [width, height] = terrain.heights.size();
  if (terrain.domain == Domain::sphere) {
    const bool has_degrees = terrain.georeference && terrain.georeference->in_degrees;
    return {-180, 90, 360.0 / width, 180.0 / height, has_degrees ? terrain.georeference->crs : "", true};
  }
  if (terrain.georeference) return *terrain.georeference;
  return scene_coordinates(terrain.heights.size(), terrain.cell_size.value_or(CellSize()));
}

Georeference scene_coordinates(Size size, CellSize cell) {
  const auto [width, height] = size;
  const double longer = std::max(cell.east * std::max(width - 1, 1), cell.north * std::max(height - 1, 1));
  const double x_step = 2 * cell.east / longer;
  const double y_step = 2 * cell.north / longer;
  return {-x_step * width / 2, y_step * height / 2, x_step, y_step};
}

MapFrame::MapFrame(Georeference georeference, Size size)
    : georeference_(std::move(georeference)), size_(size), period_(georeference_.in_degrees ? 360 : 0) {
  if (georeference_.crs.empty()) return;
  const GdalSession session;
  const CrsHandle own = horizontal(parse_crs(georeference_.crs).get());
  if (!lies_on_a_planet(own.get())) return;
  {
    // PROJ searches its database for each new transform. They are never freed, since GDAL may end first.
    static std::mutex mutex;
    static auto& known = *new std::map<std::string, std::shared_ptr<const CrsTransform>>();
    const std::scoped_lock lock(mutex);
    auto& kept = known[georeference_.crs];
    to_degrees_ =
        kept ? kept : kept = std::make_shared<CrsTransform>(own.get(), usual_degrees(own.get()).get());
  }
  if (georeference_.in_degrees) return;
  // A cylindrical map may run on past its dateline. A side out there comes back from degrees one period away.
  // Any period is above a tenth of a radian of longitude, and any error of a round trip far below.
  const double least_period = OSRIsGeographic(own.get()) != 0 ? 0.1 / OSRGetAngularUnits(own.get(), nullptr)
                                                              : 0.1 * OSRGetSemiMajor(own.get(), nullptr) /
                                                                    OSRGetLinearUnits(own.get(), nullptr);
  const Extent box = bounds();
  for (const double side : {box.west, box.east}) {
    const auto shift_at = [&](double y) {
      Point at{side, y};
      to_degrees_->forward({&at, 1});
      to_degrees_->backward({&at, 1});
      return std::abs(at.x - side);
    };
    const double shift = shift_at(box.north);
    const double lower_shift = shift_at(std::lerp(box.north, box.south, 0.75));
    if (shift > std::max((box.east - box.west) / 2, least_period) && std::abs(lower_shift / shift - 1) < 1e-9)
      period_ = shift;
  }
}

bool MapFrame::covers(Point sample) const {
  return std::abs(2 * sample.x + 1 - size_.width) <= size_.width + 1e-6 &&
         std::abs(2 * sample.y + 1 - size_.height) <= size_.height + 1e-6;
}

MapPoint MapFrame::coordinates_of(Point sample) const {
  return {georeference_.west + (sample.x + 0.5) * georeference_.x_step,
          georeference_.north - (sample.y + 0.5) * georeference_.y_step};
}

Point MapFrame::sample_at(MapPoint own) const {
  if (period_ > 0) {
    const double middle = (bounds().west + bounds().east) / 2;
    if (std::abs(own.x - middle) > period_ / 2) own.x = middle + std::remainder(own.x - middle, period_);
  }
  return {(own.x - georeference_.west) / georeference_.x_step - 0.5,
          (georeference_.north - own.y) / georeference_.y_step - 0.5};
}

bool MapFrame::is_on_planet() const { return to_degrees_ || georeference_.in_degrees; }

std::optional<LonLat> MapFrame::lon_lat_of(Point sample) const {
  if (!is_on_planet()) return std::nullopt;
  const MapPoint own = coordinates_of(sample);
  Point at{own.x, own.y};
  if (to_degrees_) to_degrees_->forward({&at, 1});
  return std::isnan(at.x) ? std::nullopt : std::optional(LonLat{std::remainder(at.x, 360), at.y});
}

std::optional<Point> MapFrame::sample_at(LonLat place) const {
  if (!is_on_planet()) return std::nullopt;
  Point at{place.lon, place.lat};
  if (to_degrees_) to_degrees_->backward({&at, 1});
  return std::isnan(at.x) ? std::nullopt : std::optional(sample_at(MapPoint{at.x, at.y}));
}

Point MapFrame::north_at(Point sample) const {
  constexpr Point up{0, -1};
  constexpr double step = 1e-4;  // Degrees: some 10 m, far above rounding and far below any curvature.
  const auto place = lon_lat_of(sample);
  if (!place) return up;
  const auto south = sample_at(LonLat{place->lon, std::max(place->lat - step, -90.0)});
  const auto north = sample_at(LonLat{place->lon, std::min(place->lat + step, 90.0)});
  if (!south || !north) return up;
  const double length = std::hypot(north->x - south->x, north->y - south->y);
  return length > 0 ? Point{(north->x - south->x) / length, (north->y - south->y) / length} : up;
}

std::string MapFrame::span_in_words() const {
  const auto [west, south, east, north] = bounds();
  const auto place = lon_lat_of(middle());
  return fmt::format("x runs from {:.8g} to {:.8g} and y from {:.8g} to {:.8g}{}", west, east, south, north,
                     place ? fmt::format(", around lon = {:.5f}, lat = {:.5f}", place->lon, place->lat) : "");
}

std::string MapFrame::crs_name() const {
  if (georeference_.crs.empty()) return "";
  const GdalSession session;
  return short_name(parse_crs(georeference_.crs).get());
}

std::string MapFrame::unit() const {
  if (georeference_.in_degrees) return "°";
  if (georeference_.crs.empty()) return "";
  const GdalSession session;
  const CrsHandle crs = horizontal(parse_crs(georeference_.crs).get());
  char* name = nullptr;
  if (OSRIsGeographic(crs.get()) != 0) {
    OSRGetAngularUnits(crs.get(), &name);
    return name;
  }
  const std::string symbol = length_symbol(OSRGetLinearUnits(crs.get(), &name));
  return symbol.empty() ? name : symbol;
}

}  // namespace scarp
