#include "scarp/reports/creases/specimen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/render/legend.hpp"

namespace scarp {
namespace {

/// Every surface is scaled until its slope changes by this much, as a root mean square, from one step of
/// about 1/64 of its width to the next. Scaling each to one height would flatter those that happen to tilt.
constexpr double slope_change = 0.13;

constexpr std::string_view clay_scene = R"(
view = { base = "none", normals = "smooth" }
camera = { position = [0, -1.7, 9.6], look_at = [0, 0, 0.1], fov = 12.4 }
sun = { azimuth = 340, elevation = 20, irradiance = 4.4 }
sky = { model = "uniform", radiance = 0.06 }
surface = { style = "clay" }
water = { coverage = 0 }
image = { tone = "linear", bounces = 2 }
)";

constexpr std::string_view wireframe_scene = R"(
view = { kind = "wireframe", base = "none" }
camera = { position = [-1.3, -6.2, 5], look_at = [0.04, -0.12, 0.2], fov = 14.5 }
wireframe = { cells = 16, width = 2.6 }
water = { coverage = 0 }
)";

/// The second difference across the crease or through the spike, squared and summed along it.
double bend_at(const Terrain& terrain, const Specimen& specimen, double angle) {
  constexpr double lag = 3;
  double sum = 0;
  for (int n = -crease_segment / 2; n < crease_segment / 2; ++n) {
    const portable::UnitVector way =
        portable::turn(specimen.is_spike ? 0.5 * n / crease_segment : angle / 360);
    const double along = specimen.is_spike ? 0 : n;
    const auto height = [&](double across) {
      return interpolated(terrain.heights, terrain.domain,
                          {specimen.worst.x + along * way.sin + across * way.cos,
                           specimen.worst.y - along * way.cos + across * way.sin});
    };
    const double difference = height(-lag) - 2.0 * height(0) + height(lag);
    if (!std::isnan(difference)) sum += difference * difference;
  }
  return sum;
}

/// Three decimals are plenty, and keep a scene's file readable.
double rounded(double value) { return std::round(1000 * value) / 1000; }

double relief_for(const Terrain& terrain) {
  const double width = std::max(terrain.heights.width(), terrain.heights.height()) - 1;
  for (const Point lag : variogram(terrain)) {
    if (lag.x * 90 < width) continue;
    const double scale = slope_change * (2 * lag.x / width) / std::sqrt(lag.y);
    return std::min(rounded(scale * height_range(terrain.heights).span()), 2.0);
  }
  return 0;
}

}  // namespace

Specimen specimen_of(const CreaseSubject& subject, const Creasing& floor, Quality quality) {
  const Creasing& result = subject.result;
  Specimen specimen{result.spike.value / floor.spike.value > result.crease.value / floor.crease.value};
  specimen.worst = specimen.is_spike ? result.spike_at : result.crease_at;

  std::vector<double> bends(specimen_candidates);
  for (int index = 0; index < specimen_candidates; ++index) {
    bends[index] = bend_at(subject.ensemble.surface(index), specimen, result.angle);
  }
  const int chosen = static_cast<int>(std::ranges::max_element(bends) - bends.begin());
  const Terrain terrain = subject.ensemble.surface(chosen);
  Value recipe = subject.terrain;
  if (subject.is_folder()) {
    recipe.set("file", std::filesystem::absolute(subject.files[chosen]));
  } else {
    recipe.set("seed", chosen + 1);
  }

  const double relief = relief_for(terrain);
  const int side = 300 * (1 + static_cast<int>(quality));
  const auto scene_of = [&](std::string_view settings, double its_relief) {
    Value scene = parse_toml(settings);
    scene.set("terrain", recipe);
    scene.set("view.relief", its_relief);
    scene.set("image.size", side);
    return scene;
  };
  specimen.clay = scene_of(clay_scene, relief);

  specimen.wireframe = scene_of(wireframe_scene, std::min(2 * relief, 2.0));
  specimen.wireframe.set("image.size", fmt::format("{}x{}", side * 6 / 5, side * 4 / 5));
  if (!subject.is_folder() && algorithm_info(subject.name).takes("cells") && !recipe.find("levels")) {
    // Four levels of hexagons make edges about as short as three of the others.
    specimen.wireframe.set("terrain.levels", subject.name == "hexagon" ? 4 : 3);
  }

  specimen.inset = specimen.clay;
  const auto [x, y, z] = world_position(read_scene(specimen.clay), terrain, specimen.worst);
  specimen.inset.set("camera.look_at", Value::Array{rounded(x), rounded(y), rounded(z)});
  specimen.inset.set("camera.position", Value::Array{rounded(x), rounded(y - 3.5), rounded(z + 9)});
  specimen.inset.set("camera.fov", 3.1);
  return specimen;
}

}  // namespace scarp
