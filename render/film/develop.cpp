// From a film to a file.
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/film/tone.hpp"
#include "scarp/render/render.hpp"

namespace scarp {
namespace {

/// Applies `curve` to each pixel's own colour, apart from its coverage, and lays it over the background.
template <class Curve>
Image over_background(Image image, const Background& background, const Curve& curve) {
  // A view that has no sky, such as a map, stands on white.
  const Rgb behind = background.kind == Background::Kind::colour ? linear(background.colour) : Rgb(1);
  parallel_for(image.height(), [&](int row) {
    for (Rgba& pixel : image.row(row)) {
      Rgb colour(0);
      if (pixel.alpha > 0)
        colour = curve(Rgb(pixel.red, pixel.green, pixel.blue) / pixel.alpha) * pixel.alpha;
      if (background.kind != Background::Kind::transparent) {
        colour += behind * (1 - pixel.alpha);
        pixel.alpha = 1;
      }
      pixel = {colour.x, colour.y, colour.z, pixel.alpha};
    }
  });
  return image;
}

}  // namespace

Image develop(const Film& film, const Scene& scene) {
  return over_background(film.radiance, scene.image.background, ToneCurve(scene));
}

void save(const Film& film, const Scene& scene, const std::filesystem::path& file) {
  const ImageOptions options{.depth = scene.image.bits == 16 ? BitDepth::sixteen : BitDepth::eight,
                             .dpi = scene.image.dpi,
                             .description = provenance_text(write_scene(scene), file)};
  const auto as_it_is = [](const Rgb& radiance) { return radiance; };
  write_image(file,
              image_format(file) == ImageFormat::exr
                  ? over_background(film.radiance, scene.image.background, as_it_is)
                  : develop(film, scene),
              options);
  const auto save_layer = [&](const Image& layer, const char* extension) {
    if (!layer.empty()) write_image(std::filesystem::path(file).replace_extension(extension), layer, options);
  };
  save_layer(film.depth, ".depth.exr");
  save_layer(film.normal, ".normal.exr");
  save_layer(film.albedo, ".albedo.exr");
}

}  // namespace scarp
