// The sheet that a plot is drawn on. Coordinates are pixels from the top left corner.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/reports/content.hpp"

namespace scarp::plots {

inline constexpr Colour ink = rgb(0x1d2733);
inline constexpr Colour soft_ink = rgb(0x5b6673);
inline constexpr Colour grid_line = rgb(0xdde1e6);
inline constexpr Colour paper = white_paper;

/// Okabe and Ito's colours, which stay distinct under colour blindness. They repeat.
Colour series_colour(int index);

struct Lettering {
  Anchor anchor = Anchor::middle;
  Colour colour = ink;
  double size = 14;
  bool upright = true;  ///< Otherwise it reads from bottom to top.
};

class Svg {
 public:
  /// `title` is the drawing's name for a screen reader. The background is white.
  Svg(Size size, std::string_view title);

  void line(std::span<const Point> points, const Pen& pen);
  void line(Point from, Point to, const Pen& pen);
  /// One shape; where outlines nest, the inner is a hole.
  void shape(std::span<const Polyline> outlines, const Pen& pen);
  void polygon(const Polyline& corners, const Pen& pen);
  void box(Point corner, Point opposite, const Pen& pen);
  void circle(Point centre, double radius, const Pen& pen);
  /// `at` is level with the middle of the letters.
  void text(Point at, std::string_view words, const Lettering& lettering = {});

  Drawing finish() const;

 private:
  Size size_;
  Sketch sketch_;
};

/// The drawing's SVG with one more element, such as its recipe.
std::string with_element(const Drawing& drawing, std::string_view element);

}  // namespace scarp::plots
