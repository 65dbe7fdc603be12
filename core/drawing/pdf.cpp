#include <cairo-pdf.h>

#include <charconv>

#include "scarp/core/drawing/artwork.hpp"
#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"

namespace scarp {

std::string to_pdf(const Sketch& sketch, const std::string& subject,
                   std::span<const PlacedArtwork> artworks) {
  constexpr double points_per_css_pixel = 0.75;
  const double scale =
      sketch.measure == Sketch::Measure::millimetres ? 1 / millimetres_per_point : points_per_css_pixel;
  std::string bytes;
  const CairoSurface page(cairo_pdf_surface_create_for_stream(append_to_string, &bytes, sketch.width * scale,
                                                              sketch.height * scale),
                          cairo_surface_destroy);
  // Every publisher takes 1.4, and it leaves the subject uncompressed.
  cairo_pdf_surface_restrict_to_version(page.get(), CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_TITLE, plain_line(sketch.title).c_str());
  // With a new line in it, Cairo writes the subject as hexadecimal UTF-16.
  cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_SUBJECT, (subject + "\n").c_str());
  draw_on(page.get(), {.xx = scale, .yy = scale}, sketch);
  for (const auto& [box, artwork] : artworks) artwork->draw_on(page.get(), {.xx = scale, .yy = scale}, box);
  cairo_surface_finish(page.get());
  require_success(cairo_surface_status(page.get()));
  return bytes;
}

std::string pdf_subject(std::string_view pdf) {
  constexpr std::string_view opening = "/Subject <FEFF";
  constexpr std::size_t digits = 4;
  const std::size_t start = pdf.rfind(opening);
  if (start == std::string_view::npos) return "";
  std::string subject;
  for (pdf.remove_prefix(start + opening.size()); pdf.size() >= digits; pdf.remove_prefix(digits)) {
    unsigned char letter = 0;
    const auto [end, error] = std::from_chars(pdf.data(), pdf.data() + digits, letter, 16);
    if (error != std::errc() || end != pdf.data() + digits) break;
    subject += static_cast<char>(letter);
  }
  if (subject.ends_with('\n')) subject.pop_back();
  return subject;
}

}  // namespace scarp
