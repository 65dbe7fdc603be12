// Colour bars and scale bars, for a single picture and for a plate.
#pragma once

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"

namespace scarp {

enum class BarTicks { values, lowest_and_highest };

/// Draws it `length` long from its top left corner, with its numbers and title below. Returns its height.
double draw_colour_bar(Sketch& sketch, const ColourBar& bar, Point corner, double length,
                       const TextStyle& style, BarTicks ticks = BarTicks::values);

ColourBar in_grey(ColourBar bar);

enum class GroundUnit {
  metres,
  scene,    ///< Of the scene's x and y, for ground with no size of its own.
  degrees,  ///< Of arc, for a planet with none.
};

struct GroundScale {
  double per_millimetre = 0;
  GroundUnit unit = GroundUnit::metres;
};

struct ScaleBar {
  double length = 0;  ///< On the page.
  std::string label;
};

/// The longest round distance that fits in `room`.
ScaleBar scale_bar_within(double room, const GroundScale& scale);

inline constexpr double line_spacing = 1.2;   ///< Ems.
inline constexpr double scale_bar_ems = 1.9;  ///< Its height.

/// Draws its line from `start` to the right, with its label below.
void draw_scale_bar(Sketch& sketch, const ScaleBar& bar, Point start, const TextStyle& style);

}  // namespace scarp
