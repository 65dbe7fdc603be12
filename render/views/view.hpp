// A view turns a terrain into the value of each pixel. The film decides how many samples that takes.
#pragma once

#include <memory>

#include "scarp/render/film/tiles.hpp"
#include "scarp/render/sampler.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

/// What one ray saw, or the mean of several. Each part is premultiplied by its coverage.
struct Sample {
  Rgb radiance{0};
  float alpha = 0;
  Vec3 normal{0};
  Rgb albedo{0};
  float depth = 0;
  float solid = 0;  ///< The coverage of the three above: terrain and water, but not shadow, air or sky.

  static Sample of_surface(const Rgb& radiance, const Vec3& normal, const Rgb& albedo, float depth) {
    return {radiance, 1, normal, albedo, depth, 1};
  }

  void add(const Sample& other, float weight) {
    radiance += other.radiance * weight;
    alpha += other.alpha * weight;
    normal += other.normal * weight;
    albedo += other.albedo * weight;
    depth += other.depth * weight;
    solid += other.solid * weight;
  }
};

/// Some of a pixel's samples, by their place in its sequence.
struct SampleRun {
  int first;
  int count;
};

class View {
 public:
  virtual ~View() = default;

  /// The mean of a run of samples in each pixel of one of the film's tiles. Called from many threads at once.
  virtual Grid<Sample> measure(const Tile& tile, SampleRun run) const = 0;
};

template <class Measure>
Grid<Sample> each_pixel(const Tile& tile, const Measure& measure) {
  Grid<Sample> samples(tile.size);
  for (int index = 0; index < std::ssize(samples.values()); ++index)
    samples.values()[index] = measure(tile.pixel(index));
  return samples;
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

// Each takes a terrain that `staged` has prepared.
std::unique_ptr<View> mountain_view(const Scene& scene, Terrain terrain);
std::unique_ptr<View> wireframe_view(const Scene& scene, Terrain terrain);
std::unique_ptr<View> globe_view(const Scene& scene, Terrain terrain);
std::unique_ptr<View> flat_map_view(const Scene& scene, Terrain terrain);
std::unique_ptr<View> world_map_view(const Scene& scene, Terrain terrain);

}  // namespace scarp
