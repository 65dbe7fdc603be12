// Symbols go from the front to the back, so that a pixel which is covered already costs one comparison. The
// cover of a pixel comes from its distance to the symbol's edge.
#include "scarp/core/drawing/symbol_pixels.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/geo/lines.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr std::size_t most_corners = 12;
constexpr std::uint32_t opaque = 0xff000000;

/// Negative inside.
double distance_outside(const Polyline& corners, Point at) {
  double least = HUGE_VAL;
  bool is_inside = false;
  for (Point from = corners.back(); const Point to : corners) {
    const Point edge{to.x - from.x, to.y - from.y};
    const Point way{at.x - from.x, at.y - from.y};
    least = std::min(least, squared_distance_to_segment(at, from, to));
    if ((from.y <= at.y) != (to.y <= at.y) && (edge.x * way.y > edge.y * way.x) == (edge.y > 0))
      is_inside = !is_inside;
    from = to;
  }
  return is_inside ? -std::sqrt(least) : std::sqrt(least);
}

struct Layer {
  Point scale;
  Point shift;
  Bitmap pixels;

  template <class Distance>
  void put_behind(PageBox box, const Pen& pen, const Distance& distance) {
    const double half_width = pen.stroke ? pen.width / 2 : 0;
    box = box.grown(half_width);
    const auto index = [](double place, int count) {
      return static_cast<int>(std::clamp(place, 0.0, 1.0 * count));
    };
    const int left = index(box.left * scale.x + shift.x, pixels.width());
    const int right = index(box.right * scale.x + shift.x + 1, pixels.width());
    const int bottom = index(box.bottom * scale.y + shift.y + 1, pixels.height());
    const Colour fill = pen.fill.value_or(black_ink);
    const Colour stroke = pen.stroke.value_or(fill);
    for (int y = index(box.top * scale.y + shift.y, pixels.height()); y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        std::uint32_t& pixel = pixels(x, y);
        if (pixel >= opaque) continue;
        const double outside = distance(Point{(x + 0.5 - shift.x) / scale.x, (y + 0.5 - shift.y) / scale.y});
        const auto cover = [&](double edge) {
          return std::clamp(0.5 + (edge - outside) * scale.x, 0.0, 1.0);
        };
        const double whole = cover(half_width);
        const double inner = cover(-half_width);
        const double open = 1 - (pixel >> 24) / 255.0;
        const auto level = [&](int of_fill, int of_stroke) {
          const double added = open * (inner * of_fill + (whole - inner) * of_stroke);
          return static_cast<std::uint32_t>(2 * added + 1) / 2;
        };
        pixel += level(255, 255) << 24 | level(fill.red, stroke.red) << 16 |
                 level(fill.green, stroke.green) << 8 | level(fill.blue, stroke.blue);
      }
    }
  }
};

}  // namespace

bool is_symbol(const Sketch::Element& element) {
  const auto is_solid = [](const Pen& pen) { return pen.fill && pen.opacity == 1 && !pen.dashed; };
  if (const auto* circle = std::get_if<Sketch::Circle>(&element)) return is_solid(circle->pen);
  const auto* path = std::get_if<Sketch::Lines>(&element);
  return path && path->closed && is_solid(path->pen) && path->pen.stroke && path->lines.size() == 1 &&
         path->lines.front().size() <= most_corners;
}

Bitmap symbol_pixels(std::span<const Sketch::Element> symbols, Point scale, Point shift, Size size) {
  Layer layer{scale, shift, Bitmap(size)};
  for (auto symbol = symbols.rbegin(); symbol != symbols.rend(); ++symbol) {
    if (const auto* circle = std::get_if<Sketch::Circle>(&*symbol)) {
      const Point centre = circle->centre;
      layer.put_behind(
          PageBox{centre.x, centre.y, centre.x, centre.y}.grown(circle->radius), circle->pen, [&](Point at) {
            return std::sqrt((at.x - centre.x) * (at.x - centre.x) + (at.y - centre.y) * (at.y - centre.y)) -
                   circle->radius;
          });
      continue;
    }
    const auto& path = std::get<Sketch::Lines>(*symbol);
    const Polyline& corners = path.lines.front();
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    layer.put_behind({left.x, top.y, right.x, bottom.y}, path.pen,
                     [&](Point at) { return distance_outside(corners, at); });
  }
  stop_if_asked();
  return std::move(layer.pixels);
}

}  // namespace scarp
