// A small SVG writer. Coordinates are pixels from the top left corner.
#pragma once

#include <span>

#include "scarp/core/colour.hpp"
#include "scarp/core/terrain.hpp"
#include "scarp/reports/content.hpp"

namespace scarp::plots {

inline constexpr Colour ink = rgb(0x1d2733);
inline constexpr Colour soft_ink = rgb(0x5b6673);
inline constexpr Colour rule = rgb(0xdde1e6);
inline constexpr Colour paper = rgb(0xffffff);

/// Okabe and Ito's colours, which stay distinct under colour blindness. They repeat.
Colour series_colour(int index);

struct Paint {
  std::optional<Colour> stroke;
  std::optional<Colour> fill;
  double width = 1;
  double opacity = 1;
  bool dashed = false;
};

enum class Anchor { start, middle, end };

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

  void line(std::span<const Point> points, const Paint& paint);
  void line(Point from, Point to, const Paint& paint);

  /// One shape; where outlines nest, the inner is a hole.
  void shape(std::span<const std::vector<Point>> outlines, const Paint& paint);
  void polygon(const std::vector<Point>& corners, const Paint& paint);
  void box(Point corner, Point opposite, const Paint& paint);
  void circle(Point centre, double radius, const Paint& paint);

  /// `at` is level with the middle of the letters.
  void text(Point at, std::string_view words, const Lettering& lettering = {});

  Drawing finish() const;

 private:
  Size size_;
  std::string body_;
};

/// The drawing's SVG with one more element, such as its recipe.
std::string with_element(const Drawing& drawing, std::string_view element);

}  // namespace scarp::plots
