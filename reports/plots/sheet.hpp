// The sheet that a plot is drawn on. Coordinates are pixels from the top left corner.
#pragma once

#include <string>
#include <string_view>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/reports/content.hpp"

namespace scarp::plots {

inline constexpr Colour ink = rgb(0x1d2733);
inline constexpr Colour soft_ink = rgb(0x5b6673);
inline constexpr Colour grid_line = rgb(0xdde1e6);
inline constexpr Colour paper = white_paper;

/// Okabe and Ito's colours, which stay distinct under colour blindness. They repeat.
Colour series_colour(int index);

/// A white sheet. `title` is the drawing's name for a screen reader.
Sketch blank_sheet(Size size, std::string title);

/// Level text whose middle, and not its baseline, is at the height of `at`.
void draw_label(Sketch& sheet, Point at, std::string_view words, double size, Anchor anchor = Anchor::middle,
                Colour colour = ink);

Drawing to_drawing(Sketch sheet);

}  // namespace scarp::plots
