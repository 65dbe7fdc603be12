// Where avalanches and debris flows run.
#pragma once

#include "scarp/core/grid.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// The area of steep ground, in samples, whose slides cross each sample. A slide keeps some of its course,
/// and stops where it has used up its fall in friction (Heim's energy line), so it runs out past the foot of
/// its slope. `heights` are in widths of a sample. None starts below `lowest_release`.
Grid<float> slide_paths(const Grid<float>& heights, float lowest_release);

}  // namespace scarp
