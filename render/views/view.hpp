// A view turns a terrain into the value of each pixel. The film decides how many samples that takes.
#pragma once

#include <memory>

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

struct Pixel {
  int column;
  int row;

  Vec2 centre() const { return {static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f}; }
};

/// Some of a pixel's samples, by their place in its sequence.
struct SampleRun {
  int first;
  int count;
};

class View {
 public:
  virtual ~View() = default;

  /// The mean of a run of samples. Called from many threads at once.
  virtual Sample measure(Pixel pixel, SampleRun run) const = 0;
};

/// The mean of `trace(place, sampler)` over a run of samples spread by the pixel filter.
template <class Trace>
Sample mean_of_samples(const ImageSettings& image, Pixel pixel, SampleRun run, const Trace& trace) {
  const auto tent = [](float u) { return std::copysign(1 - std::sqrt(1 - std::abs(2 * u - 1)), u - 0.5f); };
  Sampler sampler(image.seed, pixel.column, pixel.row);
  Sample sum;
  for (int index = run.first; index < run.first + run.count; ++index) {
    sampler.start(index);
    const Vec2 u = sampler.stratified(Choice::film);
    const Vec2 offset = image.filter == PixelFilter::box ? u - Vec2(0.5f) : Vec2(tent(u.x), tent(u.y));
    sum.add(trace(pixel.centre() + offset, sampler), 1);
  }
  // Divided, not scaled, so that full coverage comes to exactly 1.
  const auto count = static_cast<float>(run.count);
  return {sum.radiance / count, sum.alpha / count, sum.normal / count,
          sum.albedo / count,   sum.depth / count, sum.solid / count};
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
