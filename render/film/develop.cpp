#include "scarp/render/film/develop.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/film/camera_response.hpp"
#include "scarp/render/film/grain.hpp"
#include "scarp/render/film/sharpen.hpp"

namespace scarp {
namespace {

/// Applies the curve to each pixel's own colour, apart from its coverage.
Image toned(Image image, const Film& film, const FilmPlan& plan) {
  parallel_for(image.height(), [&](int row) {
    for (Rgba& pixel : image.row(row)) {
      if (pixel.alpha <= 0) continue;
      const Rgb colour = plan.tone(Rgb(pixel.red, pixel.green, pixel.blue) / pixel.alpha) * pixel.alpha;
      pixel = {colour.x, colour.y, colour.z, pixel.alpha};
    }
  });
  if (plan.sharpens && film.noise.size() == image.size()) {
    sharpen(image, film.noise, *plan.sharpens);
    even_out_grain(image, film.noise);
    apply_camera_response(image);
  }
  return image;
}

Image over_background(Image image, const Background& background) {
  // A view that has no sky, such as a map, stands on white.
  const Rgb behind = background.kind == Background::Kind::colour ? linear(background.colour) : Rgb(1);
  parallel_for(image.height(), [&](int row) {
    for (Rgba& pixel : image.row(row)) {
      Rgb colour = pixel.alpha > 0 ? Rgb(pixel.red, pixel.green, pixel.blue) : Rgb(0);
      if (background.kind != Background::Kind::transparent) {
        colour += behind * (1 - pixel.alpha);
        pixel.alpha = 1;
      }
      pixel = {colour.x, colour.y, colour.z, pixel.alpha};
    }
  });
  return image;
}

Image marked(Image image, const Film& film) {
  if (film.annotations) paint(film.annotations->sketch, image);
  return image;
}

}  // namespace

Image develop(const Film& film, const FilmPlan& plan) {
  return marked(over_background(toned(film.radiance, film, plan), plan.background), film);
}

Image undeveloped(const Film& film, const FilmPlan& plan) {
  return marked(over_background(film.radiance, plan.background), film);
}

void add_annotations(Annotations annotations, Film& film) {
  if (annotations.wires.width > 0) {
    if (std::ranges::any_of(film.radiance.values(), &Rgba::alpha)) annotations.under_wires = film.radiance;
    Image ink(film.radiance.size(), {0, 0, 0, 0});
    paint(annotations.wires, ink);
    std::ranges::transform(ink.values(), film.radiance.values(), film.radiance.values().begin(),
                           [](const Rgba& over, const Rgba& under) {
                             const float rest = 1 - over.alpha;
                             return Rgba{over.red + rest * under.red, over.green + rest * under.green,
                                         over.blue + rest * under.blue, over.alpha + rest * under.alpha};
                           });
  }
  film.annotations = std::make_shared<Annotations>(std::move(annotations));
}

Sketch printed_figure(const Film& film, const FilmPlan& plan) {
  const Background& background = plan.background;
  const double pixel = millimetres_per_inch / plan.dpi;
  Sketch figure{film.radiance.width() * pixel, film.radiance.height() * pixel};
  const bool has_wires = film.annotations && film.annotations->wires.width > 0;
  if (const Image& radiance = has_wires ? film.annotations->under_wires : film.radiance;
      std::ranges::any_of(radiance.values(), &Rgba::alpha)) {
    figure.picture(figure.page(), over_background(toned(radiance, film, plan), background));
  } else if (background.kind != Background::Kind::transparent) {
    figure.box(figure.page(),
               {.fill = background.kind == Background::Kind::colour ? background.colour : white_paper});
  }
  if (!film.annotations) return figure;
  for (const Sketch* layer : {&film.annotations->wires, &film.annotations->sketch}) {
    std::ranges::copy(layer->elements, std::back_inserter(figure.elements));
  }
  return figure;
}

}  // namespace scarp
