#include "scarp/reports/plots/svg.hpp"

#include <array>
#include <memory>

#include "scarp/core/drawing/output.hpp"

namespace scarp::plots {

Colour series_colour(int index) {
  constexpr std::array colours = {0xd55e00, 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9};
  return rgb(colours.at(index % colours.size()));
}

Svg::Svg(Size size, std::string_view title)
    : size_(size),
      sketch_{static_cast<double>(size.width), static_cast<double>(size.height), std::string(title),
              Sketch::Measure::pixels} {
  sketch_.box(sketch_.page(), {.fill = paper});
}

void Svg::line(std::span<const Point> points, const Pen& pen) {
  sketch_.line({points.begin(), points.end()}, pen);
}

void Svg::line(Point from, Point to, const Pen& pen) { sketch_.line({from, to}, pen); }

void Svg::shape(std::span<const Polyline> outlines, const Pen& pen) {
  sketch_.shape({outlines.begin(), outlines.end()}, pen);
}

void Svg::polygon(const Polyline& corners, const Pen& pen) { sketch_.shape({corners}, pen); }

void Svg::box(Point corner, Point opposite, const Pen& pen) {
  sketch_.box({corner.x, corner.y, opposite.x, opposite.y}, pen);
}

void Svg::circle(Point centre, double radius, const Pen& pen) { sketch_.circle(centre, radius, pen); }

void Svg::text(Point at, std::string_view words, const Lettering& lettering) {
  const TextStyle style{lettering.size, lettering.anchor, lettering.colour, lettering.upright ? 0.0 : -90.0};
  (lettering.upright ? at.y : at.x) += style.half_height();
  sketch_.text(at, words, style);
}

Drawing Svg::finish() const { return {to_svg(sketch_), size_, std::make_shared<Sketch>(sketch_)}; }

std::string with_element(const Drawing& drawing, std::string_view element) {
  return to_svg(*drawing.sketch, element);
}

}  // namespace scarp::plots
