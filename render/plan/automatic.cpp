#include "scarp/render/plan/automatic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/geo/reprojection.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/render/lights/sun_position.hpp"
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/world/preprocess.hpp"

namespace scarp {
namespace {

/// Three decimals are plenty, and keep a recipe readable.
double rounded(double value) { return std::round(1000 * value) / 1000; }

/// Of the bearings that show two sides of the block, the one that shows the least wall: it looks up the
/// general slope. North stays at the back unless another is clearly better.
double downhill_azimuth(const Grid<float>& heights) {
  constexpr std::array bearings = {155., 205., 115., 245., 65., 295., 25., 335.};
  constexpr double clear_gain = 0.04;  // Of the relief.
  const HeightRange range = height_range(heights);
  // North, east, south and west: the area of each wall, found by walking in from that side.
  std::array<double, 4> walls{};
  for (int side = 0; side < 4; ++side) {
    const bool is_across = side % 2 == 0;
    const int depth = is_across ? heights.height() : heights.width();
    for (int along = 0; along < (is_across ? heights.width() : heights.height()); ++along) {
      float rim = NAN;
      for (int step = 0; step < depth && std::isnan(rim); ++step) {
        const int inward = side == 0 || side == 3 ? step : depth - 1 - step;
        rim = is_across ? heights(along, inward) : heights(inward, along);
      }
      if (!std::isnan(rim)) walls[side] += static_cast<double>(rim) - range.min;
    }
  }
  const auto wall_height = [&](double bearing) {
    const Vec3 toward = direction_at(bearing, 0);
    return (std::abs(toward.y) * walls[toward.y > 0 ? 0 : 2] +
            std::abs(toward.x) * walls[toward.x > 0 ? 1 : 3]) /
           (1. * std::abs(toward.y) * heights.width() + 1. * std::abs(toward.x) * heights.height());
  };
  const double best = *std::ranges::min_element(bearings, {}, wall_height);
  return wall_height(best) < wall_height(bearings[0]) - clear_gain * range.span() ? best : bearings[0];
}

struct ClimateLines {
  double latitude;
  double trees;  ///< Metres.
  double snow;
};

/// Broad means for the northern hemisphere: dry ranges lie some hundreds of metres above, and wet ones below.
constexpr std::array<ClimateLines, 8> climate = {{{0, 3700, 4900},
                                                  {28, 3900, 5500},
                                                  {39, 3200, 4100},
                                                  {46, 2150, 2900},
                                                  {60, 950, 1650},
                                                  {70, 200, 900},
                                                  {80, -600, 300},
                                                  {90, -1000, 0}}};

ClimateLines climate_at(double latitude) {
  constexpr double southern_stretch = 1.15;  // The south is as cold as the north is this much further out.
  latitude = std::min(latitude < 0 ? -latitude * southern_stretch : latitude, climate.back().latitude);
  const auto* next =
      std::ranges::lower_bound(climate.begin() + 1, climate.end(), latitude, {}, &ClimateLines::latitude);
  const ClimateLines& last = *(next - 1);
  const double share = (latitude - last.latitude) / (next->latitude - last.latitude);
  return {latitude, std::lerp(last.trees, next->trees, share), std::lerp(last.snow, next->snow, share)};
}

void add_climate(const Scene& scene, const AutomaticKeys& automatic, const Terrain& terrain, Value& found) {
  SurfaceSettings surface = scene.surface;
  const Size size = terrain.heights.size();
  const bool is_used =
      style_entry(surface.style).invents && terrain.domain == Domain::plane && terrain.cell_size;
  if (const auto middle =
          is_used ? MapFrame(terrain).lon_lat_of({size.width / 2., size.height / 2.}) : std::nullopt) {
    const HeightRange land = HeightLevels{spanned_range(height_range(terrain.heights), scene.view.range),
                                          drawn_sea(scene.water, terrain)}
                                 .land();
    const auto altitude = [&](double metres) {
      return rounded(
          std::clamp((metres / terrain.metres_per_unit - land.min) / std::max(land.span(), 1e-30), 0., 2.));
    };
    surface.treeline = altitude(climate_at(middle->lat).trees);
    surface.snowline = altitude(climate_at(middle->lat).snow);
  }
  if (automatic.treeline) found.set("surface.treeline", surface.treeline);
  if (automatic.snowline) found.set("surface.snowline", surface.snowline);
}

Value as_setting(const Vec3& point) { return Value::Array{1. * point.x, 1. * point.y, 1. * point.z}; }

Vec3 ground_at(const Place& place, const World& world, std::string_view key) {
  const Vec3 point = world.land().surface_at(locate(place, *world.terrain, key));
  if (std::isnan(point.z)) refuse(fmt::format("{} is over a hole in the terrain", key));
  return point;
}

/// How far above the ground a camera stands, in z.
float eye_height(const CameraSettings& camera, const TerrainTransform& transform) {
  constexpr float usual = 0.02f;  // Clear of the nearest facets, which would fill the view.
  if (!camera.height) return usual;
  const double level_scale = transform.metres_per_height / transform.metres_per_unit.value_or(1);
  return static_cast<float>(*camera.height *
                            (transform.z_per_height > 0 ? transform.z_per_height : level_scale));
}

}  // namespace

Value ground_settings(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  const AutomaticKeys automatic = still_automatic(scene);
  Value found;
  const bool is_orbited = facts.view.viewing == Viewing::oblique;
  const bool may_turn = automatic.camera && is_orbited && !scene.camera.position && !scene.camera.from;
  const double azimuth = may_turn ? downhill_azimuth(terrain.heights) : scene.camera.azimuth;
  if (automatic.camera) found.set("camera.azimuth", azimuth);
  if (automatic.viewpoint) found.set("camera.elevation", scene.camera.elevation);
  if (automatic.sun)
    found.set("sun.azimuth", std::fmod(scene.sun.azimuth + azimuth - scene.camera.azimuth + 360, 360));
  if (automatic.treeline || automatic.snowline) add_climate(scene, automatic, terrain, found);
  if (facts.view.viewing == Viewing::overhead && facts.view.is_diagram && !scene.view.relief)
    found.set("view.relief", raking_relief(terrain, scene.view.range));
  return found;
}

std::optional<SearchSpace> default_space(const Scene& scene, const SceneFacts& facts) {
  const AutomaticKeys automatic = still_automatic(scene);
  const CameraSettings& camera = scene.camera;
  if (!automatic.camera || !facts.view.is_outdoors() || scene.view.base != Base::landscape ||
      camera.position || camera.from || camera.orthographic)
    return std::nullopt;
  const bool may_roam = automatic.viewpoint && !camera.look_at && !camera.aim && !is_turntable(scene);
  return SearchSpace{
      .azimuth = true, .place = may_roam, .aim = may_roam, .sun_azimuth = automatic.sun && !scene.sun.time};
}

Value place_settings(const CameraSettings& camera, const SceneFacts& facts, const World& world) {
  Value found;
  if (world.is_planet()) {
    if (!camera.aim) return found;
    const LonLat aim =
        *MapFrame(*world.terrain).lon_lat_of(locate(*camera.aim, *world.terrain, "camera.aim"));
    // A projection with a centre of its own keeps that, and the map moves instead.
    const bool turns = !facts.projection || (!is_coordinate_system(*facts.projection) &&
                                             Projection(*facts.projection).is_centred());
    found.set("view.latitude", turns ? std::clamp(aim.lat, -90., 90.) : 0);
    found.set("view.longitude", turns ? aim.lon : 0);
    return found;
  }
  if (camera.aim) found.set("camera.look_at", as_setting(ground_at(*camera.aim, world, "camera.aim")));
  if (camera.from && facts.view.viewing == Viewing::oblique) {
    const Vec3 rise = zenith * eye_height(camera, world.land().field().transform());
    const Vec3 eye = ground_at(*camera.from, world, "camera.from") + rise;
    if (eye.z > max_camera_offset) {
      refuse(
          fmt::format("camera.height = {} is {:.3g} times the terrain's longer side above it, and a camera "
                      "may be at most {} times",
                      *camera.height, eye.z / 2, max_camera_offset / 2));
    }
    found.set("camera.position", as_setting(eye));
  }
  return found;
}

Value sun_settings(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  std::optional<LonLat> place = LonLat{scene.view.longitude, scene.view.latitude};
  double north = 0;  // Its bearing, clockwise from the top of the raster.
  if (!facts.is_planet) {
    const MapFrame frame(terrain);
    const CellSize cell = terrain.cell_size.value_or(CellSize{});
    const Point step = frame.north_at(frame.middle());
    place = frame.lon_lat_of(frame.middle());
    north = std::atan2(step.x * cell.east, -step.y * cell.north) * 180 / std::numbers::pi;
  }
  if (!place || !is_on_earth(own_coordinates(terrain))) {
    refuse(
        fmt::format("sun.time needs a terrain that has a place on the Earth, such as a GeoTIFF, and this {}; "
                    "set sun.azimuth and sun.elevation instead",
                    place ? "is on another planet" : "has none"));
  }
  const SolarPosition sun = sun_position(*scene.sun.time, *place);
  Value found;
  found.set("sun.azimuth", rounded(std::fmod(sun.azimuth + north + 360, 360)));
  found.set("sun.elevation", rounded(sun.elevation));
  return found;
}

double raking_relief(const Terrain& terrain, const std::optional<Interval>& range) {
  constexpr double slope_change = 0.105;
  constexpr double most_steps = 90;
  constexpr double most_relief = 2;
  const double width = std::max(terrain.heights.width(), terrain.heights.height()) - 1;
  for (const Point lag : variogram(terrain)) {
    if (lag.x * most_steps < width || !(lag.y > 0)) continue;
    const double scale = slope_change * (2 * lag.x / width) / std::sqrt(lag.y);
    return std::min(rounded(scale * spanned_range(height_range(terrain.heights), range).span()), most_relief);
  }
  return 0;
}

}  // namespace scarp
