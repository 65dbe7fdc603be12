#include "scarp/core/drawing/sketch.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/srgb.hpp"

namespace scarp {

void Sketch::line(Polyline points, const Pen& pen) { lines({std::move(points)}, pen); }

void Sketch::lines(std::vector<Polyline> all, const Pen& pen) {
  std::erase_if(all, [](const Polyline& points) { return points.size() < 2; });
  if (!all.empty()) elements.emplace_back(Lines{std::move(all), pen});
}

void Sketch::shape(std::vector<Polyline> outlines, const Pen& pen) {
  std::erase_if(outlines, [](const Polyline& points) { return points.size() < 2; });
  if (!outlines.empty()) elements.emplace_back(Lines{std::move(outlines), pen, true});
}

void Sketch::box(const PageBox& area, const Pen& pen) { shape({area.corners()}, pen); }

void Sketch::circle(Point centre, double radius, const Pen& pen) {
  elements.emplace_back(Circle{centre, radius, pen});
}

void Sketch::text(Point baseline, std::string_view words, const TextStyle& style) {
  if (!words.empty()) elements.emplace_back(Text{baseline, plain_line(words), style});
}

void Sketch::gradient(const PageBox& area, std::vector<Colour> colours) {
  if (colours.size() == 1) colours.push_back(colours.front());
  elements.emplace_back(Gradient{area, std::move(colours)});
}

void Sketch::picture(const PageBox& area, const Image& image) {
  auto bitmap = std::make_shared<Bitmap>(image.size());
  const RowSource encode = eight_bit_rows(image);
  parallel_for(image.height(), [&](int y) {
    std::vector<std::array<std::uint8_t, 4>> row(image.width());
    encode(y, row.data());
    for (int x = 0; x < image.width(); ++x) {
      const std::uint32_t alpha = row[x][3];
      const auto covered = [&](int channel) { return (row[x][channel] * alpha + 127) / 255; };
      (*bitmap)(x, y) = alpha << 24 | covered(0) << 16 | covered(1) << 8 | covered(2);
    }
  });
  elements.emplace_back(Photo{area, std::move(bitmap)});
}

void Sketch::inset(const PageBox& area, std::shared_ptr<const Sketch> sketch) {
  elements.emplace_back(Inset{area, std::move(sketch)});
}

Colour grey_of(Colour colour) {
  const auto light = [](std::uint8_t level) { return srgb_to_linear(static_cast<float>(level) / 255); };
  const float luminance =
      0.2126f * light(colour.red) + 0.7152f * light(colour.green) + 0.0722f * light(colour.blue);
  const auto level = static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(luminance)));
  return {level, level, level};
}

}  // namespace scarp
