// A base's own cells as lines. Each line is a thin tube in the world, as wide as the same number of pixels
// at any distance, so the terrain hides it exactly and the pixel filter smooths it.
#include "scarp/render/geometry/facets.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/views/mountain.hpp"

namespace scarp {
namespace {

using Line = std::array<Vec3, 2>;

// Bare lines cost little and have no shading to hide their noise.
constexpr int bare_samples = 64;
// Lines move this far toward the camera, so that the facets beside them do not cut into them.
constexpr float lift = 0.014f;

std::vector<Line> lines_of(const Facets& facets, const Landform& landform, Base base) {
  const Relief& relief = landform.land().relief();
  const auto on_ground = [&](Point sample) {
    const Vec2 place = relief.placement().position(sample);
    return Vec3(place.x, place.y, relief.height_at(place.x, place.y));
  };
  std::vector<Line> lines;
  for (const auto& [from, to] : facets.edges) lines.push_back({on_ground(from), on_ground(to)});

  const double east = relief.size().width - 1;
  const double south = relief.size().height - 1;
  const std::array<Point, 5> corners = {{{0, 0}, {east, 0}, {east, south}, {0, south}, {0, 0}}};
  const auto on_floor = [&](Point sample) {
    return Vec3(on_ground(sample).x, on_ground(sample).y, landform.bounds().min.z);
  };
  for (int side = 0; side < 4; ++side) {
    const Point from = corners[side];
    const Point to = corners[side + 1];
    constexpr int pieces = 256;
    const auto along = [&](int piece) {
      return on_ground(
          {from.x + (to.x - from.x) * piece / pieces, from.y + (to.y - from.y) * piece / pieces});
    };
    for (int piece = 0; piece < pieces; ++piece) lines.push_back({along(piece), along(piece + 1)});
    if (base != Base::block) continue;
    lines.push_back({on_ground(from), on_floor(from)});
    lines.push_back({on_floor(from), on_floor(to)});
  }
  std::erase_if(lines, [](const Line& line) { return std::isnan(line[0].z + line[1].z); });
  return lines;
}

class WireframeView : public View {
 public:
  WireframeView(const Scene& scene, const Facets& facets)
      : image_(scene.image),
        mountain_(scene, facets.terrain),
        ink_(linear(scene.wireframe.colour)),
        half_width_(static_cast<float>(scene.wireframe.width * picture_size(scene).width / 2000)),
        is_shaded_(scene.wireframe.shaded) {
    const Camera& camera = mountain_.camera();
    const auto end_at = [&](const Vec3& point) {
      const Vec3 lifted = point - camera.direction_to(point) * lift;
      return WireEnd{lifted, half_width_ * camera.footprint((lifted - camera.eye()).length())};
    };
    std::vector<Wire> wires;
    for (const auto& [from, to] : lines_of(facets, mountain_.landform(), scene.view.base)) {
      wires.push_back({end_at(from), end_at(to)});
    }
    wires_.add(wires);
    wires_.build();
  }

  Sample measure(Pixel pixel, SampleRun run) const override {
    if (mountain_.is_empty(pixel, 1.5f + half_width_))
      return is_shaded_ ? mountain_.measure(pixel, run) : Sample{};
    const int boost = std::max(1, bare_samples / image_.samples);
    const Sample lines =
        mean_of_samples(image_, pixel, {run.first * boost, run.count * boost},
                        [&](const Vec2& place, Sampler& /*sampler*/) { return line_at(place); });
    if (!is_shaded_) return lines;
    Sample both = lines;
    both.add(mountain_.measure(pixel, run), 1 - lines.alpha);
    return both;
  }

 private:
  Sample line_at(const Vec2& place) const {
    const Ray ray = mountain_.camera().ray(place);
    const std::optional<Hit> wire = wires_.intersect(ray);
    const Landform& landform = mountain_.landform();
    if (!wire || landform.mesh().intersect(ray, wire->distance) || landform.enters_water(ray, wire->distance))
      return {};
    return Sample::of_surface(ink_, zenith, ink_, wire->distance);
  }

  ImageSettings image_;
  MountainView mountain_;
  Mesh wires_;
  Rgb ink_;
  float half_width_;  ///< Pixels.
  bool is_shaded_;
};

}  // namespace

std::unique_ptr<View> wireframe_view(const Scene& scene, Terrain terrain) {
  if (terrain.sea_level && !scene.wireframe.shaded) {
    // With no shading to show it, the sea is drawn as level cells.
    for (float& height : terrain.heights.values()) height = std::max(height, *terrain.sea_level);
    terrain.sea_level.reset();
  }
  return std::make_unique<WireframeView>(scene, faceted(terrain, scene.wireframe.cells));
}

}  // namespace scarp
