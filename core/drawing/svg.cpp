// Written here and not by Cairo, whose SVG turns text into outlines.
#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "scarp/core/drawing/artwork.hpp"
#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"

namespace scarp {
namespace {

// XML parsers refuse an attribute of more than some megabytes, so long lines go in several paths.
constexpr std::size_t most_points = 50'000;

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

std::string png_in_base64(const Bitmap& bitmap) {
  std::string png;
  require_success(cairo_surface_write_to_png_stream(surface_of(bitmap).get(), append_to_string, &png));
  return GlibText(g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size()), g_free).get();
}

std::string attributes(const Pen& pen) {
  std::string text = fmt::format(R"(fill="{}")", pen.fill ? to_hex(*pen.fill) : "none");
  if (pen.stroke)
    text += fmt::format(R"( stroke="{}" stroke-width="{:.4g}")", to_hex(*pen.stroke), pen.width);
  if (pen.opacity < 1) text += fmt::format(R"( opacity="{:.3g}")", pen.opacity);
  if (pen.dashed) text += fmt::format(R"( stroke-dasharray="{:.3g} {:.3g}")", pen.dash(), pen.gap());
  return text;
}

std::string attributes(const PageBox& box) {
  return fmt::format(R"(x="{:.3f}" y="{:.3f}" width="{:.3f}" height="{:.3f}")", box.left, box.top,
                     box.width(), box.height());
}

class SvgWriter {
 public:
  explicit SvgWriter(std::string& out) : out_(out) {}

  void write(const Sketch& sketch) {
    for (const Sketch::Element& element : sketch.elements) {
      steps_ = sketch.measure == Sketch::Measure::millimetres ? 500 : 20;
      std::visit([this](const auto& kind) { write(kind); }, element);
    }
  }

 private:
  template <class... Arguments>
  void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
  }

  /// In relative steps, which are short to write, between rounded points, so that no error builds up.
  void trace(std::span<const Point> points) {
    const auto rounded = [&](Point point) {
      return Point{std::round(point.x * steps_), std::round(point.y * steps_)};
    };
    Point last = rounded(points.front());
    put("M{} {}", last.x / steps_, last.y / steps_);
    char separator = 'l';
    for (const Point point : points) {
      const Point next = rounded(point);
      if (next.x == last.x && next.y == last.y) continue;
      put("{}{} {}", std::exchange(separator, ' '), (next.x - last.x) / steps_, (next.y - last.y) / steps_);
      last = next;
    }
  }

  void write(const Sketch::Lines& path) {
    const std::string closing = fmt::format("\" {}/>\n", attributes(path.pen));
    const std::size_t most = path.closed ? SIZE_MAX - 1 : most_points;
    std::size_t written = 0;
    out_ += "<path d=\"";
    for (const Polyline& line : path.lines) {
      for (std::span<const Point> rest = line; rest.size() > 1;) {
        if (written >= most) {
          out_ += closing + "<path d=\"";
          written = 0;
        }
        const std::size_t count = std::min(rest.size(), most + 1);
        trace(rest.first(count));
        written += count;
        rest = rest.subspan(count - 1);
      }
      if (path.closed) out_ += 'z';
    }
    out_ += closing;
  }

  void write(const Sketch::Circle& circle) {
    put("<circle cx=\"{:.6g}\" cy=\"{:.6g}\" r=\"{:.4g}\" {}/>\n", circle.centre.x, circle.centre.y,
        circle.radius, attributes(circle.pen));
  }

  void write(const Sketch::Text& text) {
    constexpr std::array anchors = {"start", "middle", "end"};
    const TextStyle& style = text.style;
    std::string common =
        fmt::format(R"(x="{:.6g}" y="{:.6g}" font-size="{:.4g}" text-anchor="{}")", text.at.x, text.at.y,
                    style.size, anchors.at(static_cast<int>(style.anchor)));
    if (style.bold) common += R"( font-weight="bold")";
    if (style.font != default_font)
      common += fmt::format(R"( font-family="'{}', sans-serif")", escape_xml(style.font));
    if (style.angle != 0) {
      common +=
          fmt::format(R"~( transform="rotate({:.4g} {:.6g} {:.6g})")~", style.angle, text.at.x, text.at.y);
    }
    // A copy underneath, since some editors ignore paint-order.
    if (style.halo) {
      put("<text {} {} aria-hidden=\"true\">{}</text>\n", common,
          attributes(Pen{.stroke = style.halo, .width = style.halo_width()}), escape_xml(text.words));
    }
    put("<text {} fill=\"{}\">{}</text>\n", common, to_hex(style.colour), escape_xml(text.words));
  }

  void write(const Sketch::Gradient& gradient) {
    put("<linearGradient id=\"ramp-{}\">", ++gradients_);
    const auto last = static_cast<double>(gradient.colours.size() - 1);
    for (int i = 0; const Colour colour : gradient.colours) {
      put(R"(<stop offset="{:.4f}" stop-color="{}"/>)", i++ / last, to_hex(colour));
    }
    put("</linearGradient>\n<rect {} fill=\"url(#ramp-{})\"/>\n", attributes(gradient.box), gradients_);
  }

  void write(const Sketch::Photo& photo) {
    put("<image {} preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
        attributes(photo.box), png_in_base64(*photo.bitmap));
  }

  void write(const Sketch::Inset& inset) {
    put("<svg {} viewBox=\"0 0 {:g} {:g}\" preserveAspectRatio=\"none\">\n", attributes(inset.box),
        inset.sketch->width, inset.sketch->height);
    write(*inset.sketch);
    out_ += "</svg>\n";
  }

  std::string& out_;
  double steps_ = 1;  ///< Paths are rounded to this many parts of a unit.
  int gradients_ = 0;
};

}  // namespace

std::string escape_xml(std::string_view text) {
  return GlibText(g_markup_escape_text(plain_line(text).c_str(), -1), g_free).get();
}

std::string to_svg(const Sketch& sketch, std::string_view metadata, std::span<const PlacedArtwork> artworks) {
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                  R"(width="{0:g}{2}" height="{1:g}{2}" viewBox="0 0 {0:g} {1:g}" role="img" )"
                  R"(font-family="Helvetica, Arial, {3}, sans-serif" text-rendering="geometricPrecision" )"
                  R"(stroke-linejoin="round" stroke-linecap="round" fill-rule="evenodd">)"
                  "\n<title>{4}</title>\n{5}",
                  sketch.width, sketch.height, sketch.measure == Sketch::Measure::millimetres ? "mm" : "",
                  default_font, escape_xml(sketch.title), metadata);
  SvgWriter(svg).write(sketch);
  for (int number = 0; const auto& [box, artwork] : artworks)
    svg += artwork->svg(box, fmt::format("artwork-{}-", ++number));
  return svg + "</svg>\n";
}

}  // namespace scarp
