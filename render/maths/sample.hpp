#pragma once

#include <functional>

#include "scarp/render/maths/vectors.hpp"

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

/// The mean of a run of samples in each pixel of one tile. It may remember what the runs have in common.
using TileSampler = std::function<Grid<Sample>(SampleRun run)>;

}  // namespace scarp
