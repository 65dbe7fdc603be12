#include "scarp/reports/creases/specimen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/render/plan/automatic.hpp"

namespace scarp {
namespace {

constexpr double draped_relief = 0.45;
constexpr double inset_samples = 56;  // Across.

constexpr std::string_view raking_scene = R"(
view.kind = "raking"
)";

constexpr std::string_view inset_scene = R"(
view = { base = "none", normals = "smooth" }
surface.style = "clay"
water.coverage = 0
image.tone = "linear"
)";

// From the south, so that the map lies as it does on the page, and high enough to see into the valleys.
constexpr std::string_view draped_scene = R"(
view = { kind = "mountain", base = "block" }
camera = { position = [-1.7, -6.6, 5.2], look_at = [0.02, -0.06, 0.06], fov = 14.5 }
sun = { azimuth = 260, elevation = 30 }
surface.style = "clay"
water.coverage = 0
image.background = "transparent"
)";

constexpr std::string_view wireframe_scene = R"(
view = { kind = "wireframe", base = "none" }
camera = { position = [-1.3, -6.2, 5], look_at = [0.03, -0.1, 0.17], fov = 14 }
wireframe = { cells = 16, width = 3.2 }
water = { coverage = 0 }
)";

/// The second difference across the crease or through the spike, squared and summed along it.
double bend_at(const Terrain& terrain, const Specimen& specimen, double angle) {
  constexpr double lag = 5;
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

/// Aims a narrow camera straight down at `centre`, to show `reach` to the north and to the south of it.
void look_down(Value& scene, std::array<double, 3> centre, double reach) {
  constexpr double fov = 2;
  const portable::UnitVector half = portable::turn(fov / 2 / 360);
  const double x = rounded(centre[0]);
  const double y = rounded(centre[1]);
  scene.set("camera.look_at", Value::Array{x, y, rounded(centre[2])});
  scene.set("camera.position", Value::Array{x, y, rounded(centre[2] + reach * half.cos / half.sin)});
  scene.set("camera.fov", fov);
}

}  // namespace

Specimen specimen_of(const CreaseSubject& subject, const Creasing& floor, Quality quality) {
  const Creasing& result = subject.result;
  Specimen specimen{result.spike.value / floor.spike.value > result.crease.value / floor.crease.value};
  specimen.worst = specimen.is_spike ? result.spike_at : result.crease_at;

  std::vector<double> bends(std::min(specimen_candidates, subject.ensemble.count));
  parallel_for(static_cast<int>(bends.size()), [&](int index) {
    bends[index] = bend_at(subject.ensemble.surface(index), specimen, result.angle);
  });
  const int chosen = static_cast<int>(std::ranges::max_element(bends) - bends.begin());
  const Terrain terrain = subject.ensemble.surface(chosen);
  const Value recipe = subject.recipe(chosen);
  const double relief = raking_relief(terrain, {});
  const int side = std::array{290, 520, 1040}.at(static_cast<int>(quality));
  const auto scene_of = [&](std::string_view settings, Point shape) {
    const auto pixels = [&](double length) {
      return std::max(1L, std::lround(side * length / std::max(shape.x, shape.y)));
    };
    Value scene = parse_toml(settings);
    scene.set("terrain", recipe);
    scene.set("image.size", fmt::format("{}x{}", pixels(shape.x), pixels(shape.y)));
    scene.set("image.samples", 4 << static_cast<int>(quality));
    return scene;
  };

  const Size size = terrain.heights.size();
  specimen.clay = scene_of(raking_scene, {static_cast<double>(size.width), static_cast<double>(size.height)});

  // The inset is a part of the same picture, so it takes that view's light and relief.
  specimen.inset = scene_of(inset_scene, {1, 1});
  Scene raking = read_scene(specimen.clay);
  specimen.inset.set("sun", parameters_of(raking.sun).write());
  specimen.inset.set("sky", parameters_of(raking.sky).write());
  specimen.inset.set("image.bounces", raking.image.bounces);
  specimen.inset.set("view.relief", relief);
  specimen.inset.set("image.size", side * 3 / 4);  // It shows few samples, so it needs fewer pixels.
  const TerrainTransform transform(terrain, height_range(terrain.heights), {.relief = relief});
  const auto in_world = [&](Point sample) {
    const float z = transform.z_at(terrain.heights, sample);
    return std::array<double, 3>{transform.position(sample).x, transform.position(sample).y,
                                 std::isnan(z) ? 0 : z};
  };
  const std::array corner = in_world({result.border - 0.5, result.border - 0.5});
  const Point half{-corner[0], corner[1]};
  const double reach = std::min(half.x, half.y * inset_samples / (size.height - 2 * result.border));
  const auto [x, y, z] = in_world(specimen.worst);
  look_down(specimen.inset,
            {std::clamp(x, reach - half.x, half.x - reach), std::clamp(y, reach - half.y, half.y - reach), z},
            reach);

  specimen.draped = scene_of(draped_scene, {4, 3});
  specimen.draped.set("view.relief", draped_relief);
  specimen.draped.set("image.samples", 8 << static_cast<int>(quality));

  specimen.wireframe = scene_of(wireframe_scene, {4, 3});
  specimen.wireframe.set("view.relief", std::min(2.5 * relief, 2.0));
  if (!terrain.tilings.empty() && subject.is_generated() && !recipe.find("levels")) {
    // Four levels of hexagons make edges about as short as three of the others.
    specimen.wireframe.set("terrain.levels", terrain.tilings.front().shape == CellShape::hexagon ? 4 : 3);
  }
  return specimen;
}

}  // namespace scarp
