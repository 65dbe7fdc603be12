// Paths, text and pictures on a page, as plain data. `output.hpp` takes one to SVG, PDF and pixels.
// x grows to the right and y downward, from the top left corner.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scarp/core/colour.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

inline constexpr double millimetres_per_inch = 25.4;
inline constexpr double millimetres_per_point = millimetres_per_inch / 72;
inline constexpr Colour black_ink = rgb(0x000000);
inline constexpr Colour white_paper = rgb(0xffffff);
/// It has the widths of Helvetica and Arial, which stand in for it in an SVG.
inline constexpr const char* default_font = "Liberation Sans";

using Polyline = std::vector<Point>;

struct PageBox {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  PageBox grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  bool holds(Point at) const { return at.x >= left && at.x <= right && at.y >= top && at.y <= bottom; }
  bool holds(const PageBox& box) const {
    return holds(Point{box.left, box.top}) && holds(Point{box.right, box.bottom});
  }
  bool overlaps(const PageBox& box) const {
    return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
  }
  Polyline corners() const { return {{left, top}, {right, top}, {right, bottom}, {left, bottom}}; }
};

/// Ends and joins are round.
struct Pen {
  std::optional<Colour> stroke;
  std::optional<Colour> fill;
  double width = 1;
  double opacity = 1;
  bool dashed = false;

  double dash() const { return 3.5 * width; }
  double gap() const { return 3 * width; }
};

enum class Anchor { start, middle, end };

struct TextStyle {
  double size = 1;  ///< Of the em.
  Anchor anchor = Anchor::start;
  Colour colour = black_ink;
  double angle = 0;  ///< Degrees, clockwise.
  bool bold = false;
  std::optional<Colour> halo;
  std::string font = default_font;

  double halo_width() const { return 0.28 * size; }
  /// From the baseline up to the middle of the digits.
  double half_height() const { return 0.35 * size; }
};

/// 8-bit sRGB, premultiplied, as 0xAARRGGBB.
using Bitmap = Grid<std::uint32_t>;

struct Sketch {
  struct Lines {
    std::vector<Polyline> lines;
    Pen pen;
    bool closed = false;  ///< Then they are one shape, and where they nest the inner is a hole.
  };
  struct Circle {
    Point centre;
    double radius = 0;
    Pen pen;
  };
  struct Text {
    Point at;  ///< On the baseline.
    std::string words;
    TextStyle style;
  };
  struct Gradient {
    PageBox box;
    std::vector<Colour> colours;  ///< Evenly from left to right.
  };
  struct Photo {
    PageBox box;
    std::shared_ptr<const Bitmap> bitmap;
  };
  /// Another sketch, scaled to the box and clipped to it.
  struct Inset {
    PageBox box;
    std::shared_ptr<const Sketch> sketch;
  };
  using Element = std::variant<Lines, Circle, Text, Gradient, Photo, Inset>;

  /// Print is measured in millimetres. A plot for a screen is in CSS pixels, 96 to the inch.
  enum class Measure { millimetres, pixels };

  double width = 0;
  double height = 0;
  std::string title;  ///< Its name for a screen reader.
  Measure measure = Measure::millimetres;
  std::vector<Element> elements;  ///< Later ones cover earlier ones.

  PageBox page() const { return {0, 0, width, height}; }

  void line(Polyline points, const Pen& pen);
  void lines(std::vector<Polyline> all, const Pen& pen);
  void shape(std::vector<Polyline> outlines, const Pen& pen);
  void box(const PageBox& area, const Pen& pen);
  void circle(Point centre, double radius, const Pen& pen);
  /// One line. Control characters become spaces, and bytes that are not UTF-8 become U+FFFD.
  void text(Point baseline, std::string_view words, const TextStyle& style);
  void gradient(const PageBox& area, std::vector<Colour> colours);
  /// Embeds the image with the 8-bit levels that a PNG of it would hold.
  void picture(const PageBox& area, const Image& image);
  void inset(const PageBox& area, std::shared_ptr<const Sketch> sketch);
};

/// The grey of the same luminance.
Colour grey_of(Colour colour);

}  // namespace scarp
