#include "scarp/core/drawing/artwork.hpp"

#include <cairo-svg.h>
#include <expat.h>
#include <fmt/core.h>
#include <librsvg/rsvg.h>
#include <poppler.h>

#include <algorithm>
#include <map>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/files.hpp"

namespace scarp {
namespace {

constexpr std::uintmax_t most_bytes = 1 << 28;
constexpr double css_pixels_per_inch = 96;
constexpr double most_aspect = 100;

/// Takes GLib's error, if there is one, as a refusal.
void refuse_on(GError* error) {
  if (!error) return;
  const std::unique_ptr<GError, decltype(&g_error_free)> owned(error, g_error_free);
  std::string cause = plain_line(error->message);
  cause.erase(cause.find_last_not_of(' ') + 1);
  refuse(cause);
}

/// With no address of its own, librsvg opens no other file. It would leave out what is linked, in silence.
void require_self_contained(const std::string& svg) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreateNS(nullptr, ':'),
                                                                            XML_ParserFree);
  std::string link;
  XML_SetUserData(parser.get(), &link);
  XML_SetStartElementHandler(parser.get(), [](void* found, const char* element, const char** attributes) {
    const auto local = [](std::string_view name) { return name.substr(name.rfind(':') + 1); };
    if (std::ranges::count(std::array{"image", "use", "feImage", "include"}, local(element)) == 0) return;
    for (; *attributes; attributes += 2) {
      const std::string_view target = attributes[1];
      if (local(attributes[0]) == "href" && !target.starts_with('#') && !target.starts_with("data:"))
        *static_cast<std::string*>(found) = target;
    }
  });
  XML_Parse(parser.get(), svg.data(), static_cast<int>(svg.size()), XML_TRUE);
  if (!link.empty())
    refuse(fmt::format("it links to '{:.80}', which is not opened; save it with its images embedded",
                       plain_line(link)));
}

/// Cairo numbers ids across the whole process, and two drawings in one file may not share any.
std::string with_own_ids(std::string_view svg, const std::string& prefix) {
  std::map<std::string_view, std::size_t> numbers;
  std::string renamed;
  for (std::size_t at = 0; at < svg.size();) {
    renamed += svg[at++];
    if (!renamed.ends_with(" id=\"") && !renamed.ends_with("href=\"#") && !renamed.ends_with("url(#"))
      continue;
    const std::string_view id = svg.substr(at, svg.find_first_of("\")", at) - at);
    renamed += prefix + std::to_string(numbers.emplace(id, numbers.size()).first->second);
    at += id.size();
  }
  return renamed;
}

}  // namespace

Artwork::Artwork(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, most_bytes);
  reading(file, [&] {
    GError* error = nullptr;
    double width = 0;  // Points.
    double height = 0;
    if (extension_of(file) == ".pdf") {
      const std::shared_ptr<GBytes> data(g_bytes_new(bytes.data(), bytes.size()), g_bytes_unref);
      PopplerDocument* opened = poppler_document_new_from_bytes(data.get(), nullptr, &error);
      refuse_on(error);
      const std::shared_ptr<PopplerDocument> document(opened, g_object_unref);
      const int pages = poppler_document_get_n_pages(opened);
      PopplerPage* first = pages == 1 ? poppler_document_get_page(opened, 0) : nullptr;
      if (!first) refuse(fmt::format("it has {} pages, and a panel takes one that can be read", pages));
      const std::shared_ptr<PopplerPage> page(first, g_object_unref);
      poppler_page_get_size(first, &width, &height);
      draw_ = [document, page](cairo_t* cairo) { poppler_page_render_for_printing(page.get(), cairo); };
    } else {
      require_self_contained(bytes);
      RsvgHandle* opened =
          rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &error);
      refuse_on(error);
      const std::shared_ptr<RsvgHandle> handle(opened, g_object_unref);
      rsvg_handle_set_dpi(opened, css_pixels_per_inch);
      if (rsvg_handle_get_intrinsic_size_in_pixels(opened, &width, &height) == 0) {
        RsvgRectangle view{};
        rsvg_handle_get_intrinsic_dimensions(opened, nullptr, nullptr, nullptr, nullptr, nullptr, &view);
        width = view.width;
        height = view.height;
      }
      constexpr double points = millimetres_per_inch / css_pixels_per_inch / millimetres_per_point;
      draw_ = [handle, viewport = RsvgRectangle{0, 0, width, height}](cairo_t* cairo) {
        GError* fault = nullptr;
        cairo_scale(cairo, points, points);
        rsvg_handle_render_document(handle.get(), cairo, &viewport, &fault);
        refuse_on(fault);
      };
      width *= points;
      height *= points;
    }
    if (!(width < most_aspect * height && height < most_aspect * width))
      refuse("it states no size that a panel could have; give it a width and a height");
    page_ = {0, 0, width * millimetres_per_point, height * millimetres_per_point};
    pixels({1, 1});  // Some faults show only when it is drawn.
  });
}

void Artwork::draw_on(cairo_surface_t* surface, const cairo_matrix_t& to_device, const PageBox& box) const {
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface), cairo_destroy);
  cairo_set_matrix(cairo.get(), &to_device);
  cairo_rectangle(cairo.get(), box.left, box.top, box.width(), box.height());
  cairo_clip(cairo.get());
  cairo_translate(cairo.get(), box.left, box.top);
  cairo_scale(cairo.get(), millimetres_per_point * box.width() / page_.width(),
              millimetres_per_point * box.height() / page_.height());
  draw_(cairo.get());
  require_success(cairo_status(cairo.get()));
}

std::string Artwork::svg(const PageBox& box, const std::string& prefix) const {
  const PageBox points{0, 0, page_.width() / millimetres_per_point, page_.height() / millimetres_per_point};
  std::string text;
  const CairoSurface surface(
      cairo_svg_surface_create_for_stream(append_to_string, &text, points.right, points.bottom),
      cairo_surface_destroy);
  draw_on(surface.get(), {.xx = 1, .yy = 1}, points);
  cairo_surface_finish(surface.get());
  require_success(cairo_surface_status(surface.get()));
  const std::string_view body = std::string_view(text).substr(text.find('>', text.find("<svg")) + 1);
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                     R"(x="{:.3f}" y="{:.3f}" width="{:.3f}" height="{:.3f}" viewBox="0 0 {:g} {:g}" )"
                     R"(fill-rule="nonzero">{})",
                     box.left, box.top, box.width(), box.height(), points.right, points.bottom,
                     with_own_ids(body, prefix));
}

Image Artwork::pixels(Size size) const {
  Bitmap bitmap(size, UINT32_MAX);
  const CairoSurface surface = surface_of(bitmap);
  draw_on(surface.get(), {.xx = 1, .yy = 1}, {0, 0, 1.0 * size.width, 1.0 * size.height});
  cairo_surface_flush(surface.get());
  Image image(size);
  std::ranges::transform(bitmap.values(), image.values().begin(), [](std::uint32_t pixel) {
    const auto light = [&](int shift) {
      return srgb_to_linear(static_cast<float>((pixel >> shift) & 0xff) / 255);
    };
    return Rgba{light(16), light(8), light(0)};
  });
  return image;
}

}  // namespace scarp
