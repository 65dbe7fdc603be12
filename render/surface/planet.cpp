#include "scarp/render/surface/planet.hpp"

#include "scarp/gen/measure/coverage.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/surface/biomes.hpp"

namespace scarp {
namespace {

constexpr double globe_relief = 0.055;
constexpr double map_relief = 0.12;  // It has no outline to spoil, and only shading to show it.

}  // namespace

Frame globe_frame(double latitude, double longitude) {
  const Vec3 up = direction_at(90 - longitude, latitude);
  const Vec3 east = direction_at(-longitude, 0);
  return {east, up.cross(east), up};
}

float Spot::on(const Grid<float>& raster) const {
  const int width = raster.width();
  const int height = raster.height();
  const auto along_row = [&](int row) {
    // Past a pole, the rows come back on the opposite meridian.
    const bool is_past_pole = row < 0 || row >= height;
    if (is_past_pole) row = std::clamp(row < 0 ? -1 - row : 2 * height - 1 - row, 0, height - 1);
    const float turn = across_ + (is_past_pole ? 0.5f : 0);
    const float x = (turn - std::floor(turn)) * static_cast<float>(width) + 0.5f;
    const int right = static_cast<int>(x);
    return blend(raster(right == 0 ? width - 1 : right - 1, row), raster(right == width ? 0 : right, row),
                 x - static_cast<float>(right));
  };
  const float y = down_ * static_cast<float>(height) - 0.5f;
  const float above = std::floor(y);
  return blend(along_row(static_cast<int>(above)), along_row(static_cast<int>(above) + 1), y - above);
}

double planet_relief(const Terrain& terrain, const ViewSettings& view) {
  double relief = view.kind == ViewKind::map ? map_relief : globe_relief;
  if (terrain.cell_size) {
    const double radius = terrain.cell_size->north * terrain.heights.height() / std::numbers::pi;
    relief = height_range(terrain.heights).span() / radius;
  }
  return std::min(view.relief.value_or(relief) * view.exaggeration, 4.0);
}

Planet::Planet(const Scene& scene, Terrain terrain)
    : range_(height_range(terrain.heights)),
      land_(land_range(range_, terrain.sea_level)),
      sea_level_(terrain.sea_level),
      tint_(scene.surface, land_),
      water_(scene.water),
      style_(scene.surface.style),
      graticule_step_(style_ == Style::mask ? 0 : radians(scene.view.graticule)),
      line_width_(line_width(picture_size(scene))) {
  if (land_.span() > 0) altitude_per_height_ = 1 / land_.span();
  if (land_.span() > 0 && !(sea_level_ >= range_.max)) {
    summit_ = static_cast<float>(planet_relief(terrain, scene.view) * land_.span() / range_.span());
  }
  if (scene.ice.coverage > 0 && style_ != Style::mask)
    ice_ = polar_ice(terrain, land_.min, scene.ice.coverage);
  heights_ = std::move(terrain.heights);
}

float Planet::radius(const Vec3& direction) const {
  // In this order, a hole's NaN gives way to 0.
  return 1 + summit_ * std::max(0.f, altitude(Spot(direction)));
}

float Planet::highest_radius() const { return 1 + summit_; }

std::optional<Planet::Ground> Planet::ground(const Vec3& direction, const PixelSteps& steps) const {
  const Spot spot(direction);
  const float height = spot.on(heights_);
  if (std::isnan(height)) return std::nullopt;
  const float ice = ice_.empty() ? -1 : spot.on(ice_);

  if (sea_level_ && height <= *sea_level_) {
    if (style_ == Style::mask) return Ground{Rgb(0), direction, true};
    const auto depth = static_cast<float>((*sea_level_ - height) / std::max(range_.span(), 1e-30));
    const Rgb sea = chart_water(water_, style_, depth);
    const float frozen = ice_cover(ice, direction);
    return Ground{blend(sea, sea_ice, frozen), direction, frozen < 0.5f};
  }

  // The step in longitude widens toward the poles, so that it spans the same ground.
  const float level = std::sqrt(squared(direction.x) + squared(direction.y));
  const float step = spacing() * 0.7f;
  const float turn = std::min(step / level, pi / 2);
  const auto above_sea = [&](float east, float north) {
    return std::max(altitude(spot.moved(east, north)), 0.f);
  };
  Vec2 rise =
      Vec2(above_sea(turn, 0) - above_sea(-turn, 0), above_sea(0, step) - above_sea(0, -step)) / (2 * step);
  if (std::isnan(rise.x + rise.y)) rise = Vec2(0);
  const Vec3 east = level > 0 ? Vec3(-direction.y, direction.x, 0) / level : Vec3(0, 1, 0);
  const Vec3 gradient = east * rise.x + direction.cross(east) * rise.y;

  const float here = altitude(spot);
  Rgb albedo = style_ == Style::natural ? biome_albedo(direction, here) : tint_.colour(here);
  albedo = blend(albedo, ice_sheet, ice_cover(ice, direction));
  albedo = tint_.contoured(albedo, here,
                           std::hypot(gradient.dot(steps.right), gradient.dot(steps.down)) * line_width_);
  return Ground{albedo, unit(direction - gradient * summit_), false};
}

float Planet::graticule(const Vec3& direction, const PixelSteps& steps) const {
  if (graticule_step_ == 0) return 0;
  const auto cover = [&](float offset, const Vec3& across) {
    return line_cover(
        std::abs(offset) / (std::hypot(across.dot(steps.right), across.dot(steps.down)) + 1e-12f),
        0.8f * line_width_);
  };
  const auto nearest = [&](float angle) { return std::round(angle / graticule_step_) * graticule_step_; };
  const float latitude = std::asin(std::clamp(direction.z, -1.f, 1.f));
  const float meridian = nearest(std::atan2(direction.y, direction.x));
  const Vec3 off_meridian(-std::sin(meridian), std::cos(meridian), 0);
  const bool is_pole = std::abs(nearest(latitude)) > pi / 2 - 1e-3f;
  return std::max(cover(direction.dot(off_meridian), off_meridian),
                  is_pole ? 0 : cover(direction.z - std::sin(nearest(latitude)), zenith));
}

}  // namespace scarp
