// A view is a camera or a projection onto a world: it gives the value of each pixel. The film decides how
// many samples that takes.
#pragma once

#include <memory>

#include "scarp/render/maths/map_grid.hpp"
#include "scarp/render/maths/sample.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/render/world/world.hpp"

namespace scarp {

/// Where a point of the ground is in the picture, in pixels from its top left corner. It may be outside.
struct Located {
  Vec2 pixel;
  bool is_hidden = false;  ///< By other ground, or on a globe's far side.
};

class View {
 public:
  virtual ~View() = default;

  /// For one of the film's tiles. Called from many threads at once.
  virtual Gauge gauge(const Tile& tile) const = 0;

  /// Of a column and a row of the terrain. Empty where the view has no such point: behind its camera, over a
  /// hole in perspective, or off its projection.
  virtual std::optional<Located> locate(Point sample) const = 0;

  /// The other way: the column and row that are seen at a place in the picture, if the terrain is there.
  virtual std::optional<Point> sample_at(const Vec2& place) const = 0;

  /// The same two for any place on the planet, on the terrain or not. Only maps and globes have them.
  virtual std::optional<Located> locate_on_planet(LonLat place) const {
    return map_grid() ? seen_at(map_grid()->place_of(place)) : std::nullopt;
  }
  virtual std::optional<LonLat> lon_lat_at(const Vec2& place) const {
    return map_grid() ? map_grid()->lon_lat_at(place) : std::nullopt;
  }

  /// Null for a map.
  virtual const Camera* camera() const { return nullptr; }

  /// Null unless its pixels are a plain grid in some coordinate system.
  virtual const MapGrid* map_grid() const { return nullptr; }

 protected:
  static std::optional<Located> seen_at(const std::optional<Vec2>& place) {
    return place ? std::optional(Located{*place}) : std::nullopt;
  }
};

/// A view that deals in directions from a planet's centre.
class PlanetView : public View {
 public:
  std::optional<Located> locate(Point sample) const final {
    const std::optional<Vec3> direction = planet_->ball().direction_of(sample);
    return direction ? locate_direction(*direction) : std::nullopt;
  }
  std::optional<Point> sample_at(const Vec2& place) const final {
    const std::optional<Vec3> direction = direction_at(place);
    return direction ? planet_->ball().sample_of(*direction) : std::nullopt;
  }
  std::optional<Located> locate_on_planet(LonLat place) const final {
    return locate_direction(direction_of(place));
  }
  std::optional<LonLat> lon_lat_at(const Vec2& place) const final {
    const std::optional<Vec3> direction = direction_at(place);
    return direction ? std::optional(lon_lat_of(*direction)) : std::nullopt;
  }

 protected:
  explicit PlanetView(std::shared_ptr<const Planet> planet) : planet_(std::move(planet)) {}

  virtual std::optional<Located> locate_direction(const Vec3& direction) const = 0;
  virtual std::optional<Vec3> direction_at(const Vec2& place) const = 0;

  std::shared_ptr<const Planet> planet_;
};

/// For a view that has no noise.
template <class Measure>
Gauge each_pixel(const Tile& tile, const Measure& measure) {
  Grid<Sample> samples(tile.size);
  for (int index = 0; index < std::ssize(samples.values()); ++index)
    samples.values()[index] = measure(tile.pixel(index));
  return [samples](SampleRun /*run*/) { return samples; };
}

/// The same gauge, with `change(sample)` applied to each of its pixels.
template <class Change>
Gauge retouched(Gauge gauge, Change change) {
  return [gauge = std::move(gauge), change](SampleRun run) {
    Grid<Sample> samples = gauge(run);
    std::ranges::for_each(samples.values(), change);
    return samples;
  };
}

/// The mean of `look(place)` over a regular grid in the pixel, for views that have no noise.
template <class Look>
Sample mean_of_grid(Pixel pixel, int side, const Look& look) {
  Sample mean;
  const float step = 1 / static_cast<float>(side);
  const Vec2 first = pixel.centre() + Vec2(step / 2 - 0.5f);
  for (int down = 0; down < side; ++down) {
    for (int across = 0; across < side; ++across) {
      mean.add(look(first + Vec2(Imath::V2i(across, down)) * step), step * step);
    }
  }
  return mean;
}

/// Empty for a whole planet that is turned, or flattened by a name or a PROJ string.
std::optional<MapGrid> map_grid_of(const Scene& scene, const Terrain& terrain);

/// Calls the one of the next five that suits the scene. `world` was built from the same scene.
std::unique_ptr<View> make_view(const Scene& scene, const World& world);

std::unique_ptr<View> mountain_view(const Scene& scene, const World& world);
std::unique_ptr<View> wireframe_view(const Scene& scene, const World& world);
std::unique_ptr<View> globe_view(const Scene& scene, const World& world);
std::unique_ptr<View> flat_map_view(const Scene& scene, const World& world);
std::unique_ptr<View> world_map_view(const Scene& scene, const World& world);

}  // namespace scarp
