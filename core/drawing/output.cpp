#include "scarp/core/drawing/output.hpp"

#include <algorithm>

#include "scarp/core/drawing/canvas.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp {
namespace {

// Strips are painted side by side. Cairo takes no surface wider than 32,767.
constexpr Size strip{16384, 64};

/// Blends in sRGB, as a viewer of the PDF would, so that thin lines and letters have the same weight.
Rgba covered(const Rgba& under, std::uint32_t mark) {
  const auto level = [&](int shift) { return static_cast<float>((mark >> shift) & 0xff) / 255; };
  const float showing = under.alpha * (1 - level(24));
  const float alpha = under.alpha == 1 ? 1 : level(24) + showing;
  const auto channel = [&](float light, int shift) {
    const float below = showing > 0 ? linear_to_srgb(std::clamp(light / under.alpha, 0.f, 1.f)) : 0;
    return srgb_to_linear((level(shift) + below * showing) / alpha) * alpha;
  };
  return {channel(under.red, 16), channel(under.green, 8), channel(under.blue, 0), alpha};
}

}  // namespace

void paint(const Sketch& sketch, Image& image) {
  if (sketch.elements.empty()) return;
  const int across = (image.width() + strip.width - 1) / strip.width;
  const int down = (image.height() + strip.height - 1) / strip.height;
  parallel_for(across * down, [&](int index) {
    const int left = index % across * strip.width;
    const int top = index / across * strip.height;
    Bitmap marks({std::min(strip.width, image.width() - left), std::min(strip.height, image.height() - top)});
    const CairoSurface surface = surface_of(marks);
    draw_on(surface.get(),
            {.xx = image.width() / sketch.width,
             .yy = image.height() / sketch.height,
             .x0 = static_cast<double>(-left),
             .y0 = static_cast<double>(-top)},
            sketch);
    cairo_surface_flush(surface.get());
    for (int y = 0; y < marks.height(); ++y) {
      for (int x = 0; x < marks.width(); ++x) {
        if (marks(x, y) >> 24 != 0) image(left + x, top + y) = covered(image(left + x, top + y), marks(x, y));
      }
    }
  });
}

bool is_vector_name(const std::filesystem::path& file) {
  return extension_of(file) == ".pdf" || extension_of(file) == ".svg";
}

void write_vectors(const std::filesystem::path& file, const Sketch& sketch, const std::string& recipe,
                   std::span<const PlacedArtwork> artworks) {
  write_file(file, extension_of(file) == ".pdf" ? to_pdf(sketch, recipe, artworks)
                                                : to_svg(sketch, svg_provenance(recipe), artworks));
}

}  // namespace scarp
