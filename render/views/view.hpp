// A view is a camera or a projection onto a world: it gives the value of each pixel. The film decides how
// many samples that takes.
#pragma once

#include <memory>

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

  /// Null for a map.
  virtual const Camera* camera() const { return nullptr; }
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

/// Calls the one of the next five that suits the scene. `world` was built from the same scene.
std::unique_ptr<View> make_view(const Scene& scene, const World& world);

std::unique_ptr<View> mountain_view(const Scene& scene, const World& world);
std::unique_ptr<View> wireframe_view(const Scene& scene, const World& world);
std::unique_ptr<View> globe_view(const Scene& scene, const World& world);
std::unique_ptr<View> flat_map_view(const Scene& scene, const World& world);
std::unique_ptr<View> world_map_view(const Scene& scene, const World& world);

}  // namespace scarp
