#include "scarp/render/film/develop.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/film/tone.hpp"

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

Image undeveloped(const Film& film, const Scene& scene) {
  return over_background(film.radiance, scene.image.background, [](const Rgb& radiance) { return radiance; });
}

}  // namespace scarp
