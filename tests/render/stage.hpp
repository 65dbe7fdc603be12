// Small scenes and terrains with exact answers.
#pragma once

#include <cmath>
#include <numbers>

#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/shapes/patches.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

inline constexpr double degree = std::numbers::pi / 180;

/// Bare clay of albedo 0.5 under a point sun of irradiance π and a black sky, seen from straight above with
/// the square from -1 to 1 filling the picture. `changes` are assignments, as `--set` takes them.
inline Scene plan_view(std::initializer_list<std::string> changes) {
  Value settings = parse_toml(R"(
    terrain = { algorithm = "spectral", size = 65 }
    view = { kind = "mountain", base = "none", normals = "flat", relief = 0.4 }
    camera = { orthographic = true, position = [0, 0, 4], look_at = [0, 0, 0], fov = 90, zoom = 4 }
    sun = { azimuth = 270, elevation = 90, irradiance = 3.141592653589793, angle = 0 }
    sky = { model = "uniform", radiance = 0 }
    surface = { style = "clay", albedo = 0.5 }
    image = { size = 64, samples = 16, filter = "box", background = "transparent", tone = "linear" }
  )");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

/// A square kilometre from straight above, under a white sun overhead, with nothing invented but `changes`.
/// The ground is one smooth, red layer on which trees grow, and they are green.
inline Scene nature(std::initializer_list<std::string> changes) {
  Value settings = parse_toml(R"(
    terrain = { algorithm = "spectral", size = 65 }
    view = { kind = "mountain", base = "none", relief = 0.4, span = 1000 }
    camera = { orthographic = true, position = [0, 0, 4], look_at = [0, 0, 0], fov = 90, zoom = 4 }
    sun = { azimuth = 270, elevation = 90, irradiance = 3.141592653589793, angle = 0 }
    sky = { model = "uniform", radiance = 0 }
    surface = { detail = 0, treeline = 2, layer = [{ colour = "#ff0000", roughness = 0, trees = 1 }] }
    water = { coverage = 0, lakes = 0, rivers = 0, colour = "#0000ff", waves = 0 }
    forest = { density = 0, conifers = 1, needles = "#00ff00", leaves = "#00ff00" }
    image = { size = 64, samples = 16, bounces = 1, filter = "box", layers = "depth,albedo" }
  )");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

/// Heights as a function of x and y, each from -1 to 1.
inline Terrain plane(int side, const std::function<double(double x, double y)>& height) {
  Terrain terrain{Grid<float>({side, side})};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      terrain.heights(column, row) =
          static_cast<float>(height(2.0 * column / (side - 1) - 1, 1 - 2.0 * row / (side - 1)));
    }
  }
  return terrain;
}

inline Terrain level_plane() { return {Grid<float>({2, 2})}; }

inline PatchMeshes level_patch(const GroundPatch& patch) {
  return {{patch}, Vec2(1), 0, [](const Vec2& place, const GroundPatch& /*patch*/) {
            return PatchPoint{{place.x, place.y, 0}};
          }};
}

/// Heights as a function of latitude and longitude, in radians.
inline Terrain sphere(int width, const std::function<double(double latitude, double longitude)>& height) {
  Terrain terrain{Grid<float>({width, width / 2}), Domain::sphere};
  for (int row = 0; row < width / 2; ++row) {
    for (int column = 0; column < width; ++column) {
      terrain.heights(column, row) = static_cast<float>(
          height((90 - (row + 0.5) * 360 / width) * degree, ((column + 0.5) * 360 / width - 180) * degree));
    }
  }
  return terrain;
}

inline double mean(const Image& image, float Rgba::*channel = &Rgba::green) {
  double sum = 0;
  for (const Rgba& pixel : image.values()) sum += pixel.*channel;
  return sum / static_cast<double>(image.size().area());
}

inline double share_where(const Image& image, const std::function<bool(const Rgba&)>& holds) {
  return static_cast<double>(std::ranges::count_if(image.values(), holds)) /
         static_cast<double>(image.size().area());
}

inline double rms_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size().area(); ++i)
    sum += std::pow(a.values()[i].green - b.values()[i].green, 2);
  return std::sqrt(sum / static_cast<double>(a.size().area()));
}

/// The centre of brightness, in pixels from the top left corner.
inline Point centroid(const Image& image) {
  Point sum;
  for (int row = 0; row < image.height(); ++row) {
    for (int column = 0; column < image.width(); ++column) {
      sum.x += (column + 0.5) * image(column, row).green;
      sum.y += (row + 0.5) * image(column, row).green;
    }
  }
  const double total = mean(image) * static_cast<double>(image.size().area());
  return {sum.x / total, sum.y / total};
}

}  // namespace scarp::test
