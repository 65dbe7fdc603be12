#include "scarp/reports/plots/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "scarp/reports/escape.hpp"

namespace scarp::plots {
namespace {

/// Paths are rounded to this many parts of a pixel.
constexpr double precision = 20;

std::string attributes(const Paint& paint) {
  std::string text = fmt::format(R"(fill="{}")", paint.fill ? to_hex(*paint.fill) : "none");
  if (paint.stroke)
    text += fmt::format(R"( stroke="{}" stroke-width="{:.3g}")", to_hex(*paint.stroke), paint.width);
  if (paint.opacity < 1) text += fmt::format(R"( opacity="{:.3g}")", paint.opacity);
  if (paint.dashed) text += R"( stroke-dasharray="5 4")";
  return text;
}

/// In relative steps, which are short to write, between rounded points, so that no error builds up.
std::string path_data(std::span<const Point> points) {
  std::string data;
  Point last;
  for (const Point point : points) {
    const Point next{std::round(point.x * precision), std::round(point.y * precision)};
    if (data.empty()) {
      data = fmt::format("M{} {}l0 0", next.x / precision, next.y / precision);
    } else if (next.x != last.x || next.y != last.y) {
      data += fmt::format(" {} {}", (next.x - last.x) / precision, (next.y - last.y) / precision);
    }
    last = next;
  }
  return data;
}

}  // namespace

Colour series_colour(int index) {
  constexpr std::array colours = {0xd55e00, 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9};
  return rgb(colours.at(index % colours.size()));
}

Svg::Svg(Size size, std::string_view title)
    : size_(size),
      body_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
          R"(role="img" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" )"
          R"(stroke-linecap="round" fill-rule="evenodd">)"
          "\n<title>{2}</title>\n",
          size.width, size.height, escape_xml(title))) {
  box({0, 0}, {static_cast<double>(size.width), static_cast<double>(size.height)}, {.fill = paper});
}

void Svg::line(std::span<const Point> points, const Paint& paint) {
  // XML parsers refuse an attribute of more than some megabytes, so a long line is drawn in parts.
  constexpr std::size_t most_points = 50'000;
  for (std::size_t first = 0; first + 1 < points.size(); first += most_points) {
    const auto part = points.subspan(first, std::min(most_points + 1, points.size() - first));
    body_ += fmt::format("<path d=\"{}\" {}/>\n", path_data(part), attributes(paint));
  }
}

void Svg::line(Point from, Point to, const Paint& paint) { line(std::array{from, to}, paint); }

void Svg::shape(std::span<const std::vector<Point>> outlines, const Paint& paint) {
  std::string data;
  for (const std::vector<Point>& outline : outlines) data += path_data(outline) + "z";
  body_ += fmt::format("<path d=\"{}\" {}/>\n", data, attributes(paint));
}

void Svg::polygon(const std::vector<Point>& corners, const Paint& paint) { shape({&corners, 1}, paint); }

void Svg::box(Point corner, Point opposite, const Paint& paint) {
  polygon({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, paint);
}

void Svg::circle(Point centre, double radius, const Paint& paint) {
  body_ += fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\" {}/>\n", centre.x, centre.y, radius,
                       attributes(paint));
}

void Svg::text(Point at, std::string_view words, const Lettering& lettering) {
  constexpr std::array anchors = {"start", "middle", "end"};
  const std::string turn =
      lettering.upright ? "" : fmt::format(R"~( transform="rotate(-90 {:.1f} {:.1f})")~", at.x, at.y);
  body_ += fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" text-anchor=\"{}\" fill=\"{}\"{}>{}</text>\n", at.x,
      at.y + 0.35 * lettering.size, lettering.size, anchors.at(static_cast<int>(lettering.anchor)),
      to_hex(lettering.colour), turn, escape_xml(words));
}

Drawing Svg::finish() const { return {body_ + "</svg>\n", size_}; }

std::string with_element(const Drawing& drawing, std::string_view element) {
  return std::string(drawing.svg).insert(drawing.svg.find("</title>\n") + sizeof("</title>"), element);
}

}  // namespace scarp::plots
