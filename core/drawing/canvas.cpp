#include "scarp/core/drawing/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scarp/core/drawing/shaped_text.hpp"
#include "scarp/core/drawing/symbol_pixels.hpp"
#include "scarp/core/error.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

class Painter {
 public:
  explicit Painter(cairo_t* cairo)
      : cairo_(cairo),
        is_raster_(cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE) {}

  void draw(const Sketch& sketch) {
    constexpr std::size_t least_crowd = 200;
    for (std::span<const Sketch::Element> rest = sketch.elements; !rest.empty();) {
      const std::size_t symbols = is_raster_ ? std::ranges::find_if_not(rest, is_symbol) - rest.begin() : 0;
      const auto some = rest.first(std::max<std::size_t>(symbols, 1));
      rest = rest.subspan(some.size());
      if (symbols >= least_crowd && draw_crowd(some)) continue;
      for (const Sketch::Element& element : some) {
        stop_if_asked();
        cairo_save(cairo_);
        std::visit([this](const auto& kind) { draw(kind); }, element);
        cairo_restore(cairo_);
      }
    }
  }

 private:
  /// False where the page is stretched one way, so that circles are not round.
  bool draw_crowd(std::span<const Sketch::Element> symbols) {
    constexpr double unseen_stretch = 0.01;
    cairo_matrix_t place;
    cairo_get_matrix(cairo_, &place);
    if (std::abs(place.xx / place.yy - 1) > unseen_stretch) return false;
    cairo_surface_t* target = cairo_get_target(cairo_);
    const Bitmap crowd =
        symbol_pixels(symbols, {place.xx, place.yy}, {place.x0, place.y0},
                      {cairo_image_surface_get_width(target), cairo_image_surface_get_height(target)});
    cairo_save(cairo_);
    cairo_identity_matrix(cairo_);
    cairo_set_source_surface(cairo_, surface_of(crowd).get(), 0, 0);
    cairo_paint(cairo_);
    cairo_restore(cairo_);
    return true;
  }

  PageBox clip_box() const {
    PageBox box;
    cairo_clip_extents(cairo_, &box.left, &box.top, &box.right, &box.bottom);
    return box;
  }

  void use(Colour colour, double opacity = 1) {
    cairo_set_source_rgba(cairo_, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0, opacity);
  }

  void ink(const Pen& pen) {
    if (pen.fill) {
      use(*pen.fill, pen.opacity);
      cairo_fill_preserve(cairo_);
    }
    if (pen.stroke) {
      use(*pen.stroke, pen.opacity);
      cairo_set_line_width(cairo_, pen.width);
      if (pen.dashed) cairo_set_dash(cairo_, std::array{pen.dash(), pen.gap()}.data(), 2, 0);
      cairo_stroke_preserve(cairo_);
    }
    cairo_new_path(cairo_);
  }

  /// Leaves out the segments that cannot show, since pixels are painted a strip at a time.
  void trace_showing(const Polyline& line, const PageBox& near) {
    bool is_down = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Point from = line[i - 1];
      const Point to = line[i];
      const bool shows = near.overlaps(
          {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x), std::max(from.y, to.y)});
      if (shows && !is_down) cairo_move_to(cairo_, from.x, from.y);
      if (shows) cairo_line_to(cairo_, to.x, to.y);
      is_down = shows;
    }
  }

  void draw(const Sketch::Lines& path) {
    const PageBox near = clip_box().grown(path.pen.width);
    for (const Polyline& line : path.lines) {
      if (!path.closed && !path.pen.dashed) {
        trace_showing(line, near);
        continue;
      }
      cairo_new_sub_path(cairo_);
      for (const Point point : line) cairo_line_to(cairo_, point.x, point.y);
      if (path.closed) cairo_close_path(cairo_);
    }
    ink(path.pen);
  }

  void draw(const Sketch::Circle& circle) {
    if (!clip_box().grown(circle.radius + circle.pen.width).holds(circle.centre)) return;
    cairo_arc(cairo_, circle.centre.x, circle.centre.y, circle.radius, 0, 2 * std::numbers::pi);
    cairo_close_path(cairo_);
    ink(circle.pen);
  }

  void draw(const Sketch::Text& text) {
    const TextStyle& style = text.style;
    const double reach = style.size * static_cast<double>(2 + (style.angle == 0 ? 0 : text.words.size()));
    const PageBox near = clip_box().grown(reach);
    if (text.at.y < near.top || text.at.y > near.bottom) return;

    const ShapedText shaped(text.words, style);
    PangoLayoutLine* line = pango_layout_get_line_readonly(shaped.layout(), 0);
    const double scale = style.size / ShapedText::em;
    cairo_translate(cairo_, text.at.x, text.at.y);
    cairo_rotate(cairo_, style.angle * std::numbers::pi / 180);
    cairo_scale(cairo_, scale, scale);
    cairo_translate(cairo_, -anchor_share(style.anchor) * shaped.width(), 0);
    cairo_set_fill_rule(cairo_, CAIRO_FILL_RULE_WINDING);
    // Cairo would put each glyph at a whole pixel, so pixels get its outline.
    if (style.halo || is_raster_) {
      cairo_move_to(cairo_, 0, 0);
      pango_cairo_layout_line_path(cairo_, line);
    }
    if (style.halo) {
      use(*style.halo);
      cairo_set_line_width(cairo_, style.halo_width() / scale);
      cairo_stroke_preserve(cairo_);
    }
    use(style.colour);
    if (is_raster_) return cairo_fill(cairo_);
    cairo_new_path(cairo_);
    cairo_move_to(cairo_, 0, 0);
    pango_cairo_show_layout_line(cairo_, line);
    cairo_new_path(cairo_);
  }

  void draw(const Sketch::Gradient& gradient) {
    const PageBox& box = gradient.box;
    cairo_pattern_t* pattern = cairo_pattern_create_linear(box.left, 0, box.right, 0);
    const auto last = static_cast<double>(gradient.colours.size() - 1);
    for (int i = 0; const Colour colour : gradient.colours) {
      cairo_pattern_add_color_stop_rgb(pattern, i++ / last, colour.red / 255.0, colour.green / 255.0,
                                       colour.blue / 255.0);
    }
    cairo_set_source(cairo_, pattern);
    cairo_pattern_destroy(pattern);
    cairo_rectangle(cairo_, box.left, box.top, box.width(), box.height());
    cairo_fill(cairo_);
  }

  /// Makes `box` run from (0, 0) to (`width`, `height`).
  void enter(const PageBox& box, double width, double height) {
    cairo_translate(cairo_, box.left, box.top);
    cairo_scale(cairo_, box.width() / width, box.height() / height);
  }

  void draw(const Sketch::Photo& photo) {
    const Size size = photo.bitmap->size();
    enter(photo.box, size.width, size.height);
    cairo_matrix_t place;
    cairo_get_matrix(cairo_, &place);
    // A picture that was made for these pixels goes on them one for one.
    if (is_raster_ && std::abs(place.xx - 1) * size.width < 1 && std::abs(place.yy - 1) * size.height < 1) {
      cairo_identity_matrix(cairo_);
      cairo_translate(cairo_, std::floor(place.x0 + 0.5), std::floor(place.y0 + 0.5));
    }
    cairo_set_source_surface(cairo_, surface_of(*photo.bitmap).get(), 0, 0);
    if (!is_raster_) return cairo_paint(cairo_);
    // By default the filter blends the picture's edge with transparency.
    cairo_pattern_set_extend(cairo_get_source(cairo_), CAIRO_EXTEND_PAD);
    cairo_rectangle(cairo_, 0, 0, size.width, size.height);
    cairo_fill(cairo_);
  }

  void draw(const Sketch::Inset& inset) {
    const Sketch& sketch = *inset.sketch;
    enter(inset.box, sketch.width, sketch.height);
    cairo_rectangle(cairo_, 0, 0, sketch.width, sketch.height);
    cairo_clip(cairo_);
    draw(sketch);
  }

  cairo_t* cairo_;
  bool is_raster_;
};

}  // namespace

void draw_on(cairo_surface_t* surface, const cairo_matrix_t& to_device, const Sketch& sketch) {
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface), cairo_destroy);
  cairo_set_matrix(cairo.get(), &to_device);
  cairo_set_line_cap(cairo.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_fill_rule(cairo.get(), CAIRO_FILL_RULE_EVEN_ODD);
  Painter(cairo.get()).draw(sketch);
  require_success(cairo_status(cairo.get()));
}

CairoSurface surface_of(const Bitmap& bitmap) {
  // Cairo takes a mutable pointer even for a surface that it only reads.
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(bitmap.values().data()));
  return {cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, bitmap.width(), bitmap.height(),
                                              4 * bitmap.width()),
          cairo_surface_destroy};
}

cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned int count) try {
  stop_if_asked();
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
} catch (...) {
  return CAIRO_STATUS_WRITE_ERROR;  // No exception may pass through the C library.
}

void require_success(cairo_status_t status) {
  stop_if_asked();
  if (status != CAIRO_STATUS_SUCCESS) fail(std::string("cannot draw: ") + cairo_status_to_string(status));
}

}  // namespace scarp
