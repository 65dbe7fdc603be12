// Which sides of a planet make the best pictures.
#include "scarp/render/scouting/viewpoints.hpp"

namespace scarp {
namespace {

constexpr int longitude_step = 15;  // Degrees.
constexpr std::array latitudes = {20., -20., 40., -40., 0.};
constexpr float distinct_cosine = 0.7f;
constexpr std::array suns = {std::pair(295., 36.), std::pair(65., 50.), std::pair(250., 18.)};

/// It wants land and sea in balance, and much coast. A dry planet's middle height stands for its shore.
float side_score(const Planet& planet, const Frame& frame) {
  constexpr int side = 40;
  constexpr float much_coast = 0.1f;
  const HeightLevels& levels = planet.material().levels;
  const float shore = levels.sea.value_or(levels.range.min / 2 + levels.range.max / 2);
  Vec3 sums(0);  // Points, those on land, and those on a coast.
  for (int row = 0; row < side; ++row) {
    std::optional<bool> was_land;
    for (int column = 0; column < side; ++column) {
      const Vec2 place = (Vec2(Imath::V2i(column, row)) * 2 + Vec2(1 - side)) / side;
      if (place.length2() >= 1) continue;
      const bool is_land = planet.sphere().height(SphericalUv(
                               frame.to_world({place.x, place.y, std::sqrt(1 - place.length2())}))) > shore;
      sums += Vec3(1, is_land ? 1 : 0, was_land == !is_land ? 1 : 0);
      was_land = is_land;
    }
  }
  sums /= sums.x;
  return 4 * sums.y * (1 - sums.y) * sums.z / (sums.z + much_coast);
}

}  // namespace

std::vector<Viewpoint> best_sides(LonLat centre, const Planet& planet, SearchSpace space, int count) {
  std::vector<std::pair<Viewpoint, Vec3>> sides;
  for (const double any_latitude : latitudes) {
    for (int any_longitude = -180; any_longitude < 180; any_longitude += longitude_step) {
      const double latitude = space.elevation ? any_latitude : centre.lat;
      const double longitude = space.azimuth ? any_longitude : centre.lon;
      const Frame frame = globe_frame(latitude, longitude);
      Viewpoint view{{}, side_score(planet, frame)};
      if (space.elevation) view.settings.set("view.latitude", latitude);
      if (space.azimuth) view.settings.set("view.longitude", longitude);
      sides.emplace_back(std::move(view), frame.z);
    }
  }
  std::ranges::sort(sides, std::greater(), [](const auto& side) { return side.first.score; });
  std::vector<Viewpoint> views;
  std::vector<Vec3> taken;
  for (auto& [view, up] : sides) {
    if (std::ssize(views) == count) break;
    if (std::ranges::any_of(taken, [at = up](const Vec3& other) { return other.dot(at) > distinct_cosine; }))
      continue;
    const auto [azimuth, elevation] = suns.at(views.size() % suns.size());
    if (space.sun_azimuth) view.settings.set("sun.azimuth", azimuth);
    if (space.sun_elevation) view.settings.set("sun.elevation", elevation);
    views.push_back(std::move(view));
    taken.push_back(up);
  }
  return views;
}

}  // namespace scarp
