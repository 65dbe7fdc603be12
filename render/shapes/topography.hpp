// How steep and how sheltered each part of a relief is.
#pragma once

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

/// The rise over the run, where the ground has that normal.
inline float slope_of(const Vec3& normal) {
  constexpr float steepest = 20;
  return std::sqrt(squared(normal.x) + squared(normal.y)) / std::max(std::abs(normal.z), 1 / steepest);
}

/// At each sample of heights that reach to `half_extent` each way.
Grid<float> slopes_of(const Grid<float>& heights, const Vec2& half_extent);

/// The heights when they are blurred, each with its slope.
Grid<Vec2> smoothed_with_slopes(const Grid<float>& heights, int radius, const Vec2& half_extent);

float mean_slope(const HeightField& relief);

/// What a relief's slopes are divided by before they are judged. Fractal ground is often far steeper than any
/// real range, and would otherwise be all cliff.
float slope_excess(const HeightField& relief);

/// From 0 to 1: how much of what falls from the cliffs above comes to rest at each sample. `slopes` are as
/// they are judged, and a stone runs for `reach` samples.
Grid<float> talus_of(const Grid<float>& heights, const Grid<float>& slopes, float reach);

/// The heights without what is narrower than 2·`radius` + 1 samples (a morphological opening), and then
/// spread by one sample, so that they can be interpolated at a cliff's rim.
Grid<float> without_spires(Grid<float> heights, int radius);

/// The rise that levels each knoll and fills each pit of some `radius` samples, by about `most` at most.
/// Ground that runs straight in any direction gets none, so planes, ridges, valleys and terraces stay.
Grid<float> knoll_wear(const Grid<float>& heights, int radius, float most);

/// How far the heights lie below their surroundings: for a long way around, and close by. Each has a
/// deviation of about 1.
Grid<Vec2> shelter_of(const Grid<float>& heights);

}  // namespace scarp
