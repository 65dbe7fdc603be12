#include "scarp/reports/plots/terrain_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/limits.hpp"
#include "scarp/gen/fields/brownian_loop.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp::plots {
namespace {

constexpr Colour shore = rgb(0x9a6a1f);

struct Island {
  LoopDrawing drawing;
  BrownianLoop loop;
};

Island island_of(const Recipe& recipe) {
  const Value table = recipe.resolved();
  LoopSettings settings;
  parameters_of(settings).read(table, "terrain", {"algorithm", "seed", "size", "filters"});
  if (const Value* filters = table.find("filters"); filters && *filters != Value(Value::Array{})) {
    refuse("a drawing of the loop takes no filters; write heights to filter them");
  }
  const std::uint64_t seed = decode_or_refuse("seed", *table.find("seed"), takes::seed());
  return {settings.drawing.value_or(LoopDrawing::loop_over_fill),
          brownian_loop(seed, recipe.size(), settings)};
}

/// A sample is the centre of a pixel.
void to_pixels(std::vector<Point>& points) {
  for (Point& point : points) point = {point.x + 0.5, point.y + 0.5};
}

Series fitted(const PowerLaw& law, std::string label) {
  const auto at = [&](double x) { return Point{x, law.factor * std::pow(x, law.exponent)}; };
  return {std::move(label), {at(law.from), at(law.to)}, series_colour(0), Marks::line};
}

}  // namespace

Drawing draw_loop(const Recipe& recipe) {
  Island island = island_of(recipe);
  const Size size = recipe.size();
  const double hairline = std::max(size.width, size.height) / 800.0;
  Sketch sheet = blank_sheet(size, "A Brownian loop and the island that it encloses");
  if (island.drawing != LoopDrawing::loop) {
    std::vector<std::vector<Point>> coast = coastlines(distance_inland(island.loop, size), 0);
    for (std::vector<Point>& line : coast) to_pixels(line);
    sheet.shape(coast, {.stroke = shore, .fill = sand, .width = hairline});
  }
  if (island.drawing != LoopDrawing::fill) {
    to_pixels(island.loop.path);
    // A loop of more steps needs a thinner line, or it would merge into a solid patch.
    const double pen = 10 * hairline / std::pow(static_cast<double>(island.loop.path.size()), 0.25);
    sheet.line(island.loop.path, {.stroke = ink, .width = std::min(pen, 2 * hairline)});
  }
  return to_drawing(std::move(sheet));
}

Image paint_loop(const Recipe& recipe) {
  const Size size = recipe.size();
  require_memory(3.0 * sizeof(Rgba) * static_cast<double>(size.area()),
                 fmt::format("a {}×{} picture", size.width, size.height));
  const Island island = island_of(recipe);
  const Grid<float> mask = land_mask(island.loop, size);
  const Grid<float> density = loop_density(island.loop, size);
  const std::span<const float> lengths = density.values();
  double total = 0;
  for (const float length : lengths) total += length;
  // A pixel with the mean length of path comes out dark, and one with more darker still.
  const auto inked =
      static_cast<double>(std::ranges::count_if(lengths, [](float length) { return length > 0; }));
  const double darkening = total > 0 ? 2.6 * inked / total : 0;

  const Rgb sea = linear(paper);
  const Rgb land = island.drawing == LoopDrawing::loop ? sea : linear(sand);
  const Rgb line = linear(ink);
  Image image(size);
  for (std::size_t n = 0; n < lengths.size(); ++n) {
    const double cover = island.drawing == LoopDrawing::fill ? 0 : 1 - std::exp(-darkening * lengths[n]);
    const Rgb ground = mask.values()[n] > 0 ? land : sea;
    const Rgb colour = ground + (line - ground) * static_cast<float>(cover);
    image.values()[n] = {colour.x, colour.y, colour.z};
  }
  return image;
}

Curve profile_of(const Terrain& terrain) {
  Curve profile;
  const int width = terrain.heights.width();
  for (int x = 0; x < width; ++x) profile.push_back({x / (width - 1.0), terrain.heights(x, 0)});
  return profile;
}

Chart profile_chart(const Curve& profile) {
  return {"A profile by midpoint displacement", {"Position"}, {"Height"}, {{"", profile, ink, Marks::line}}};
}

Chart variogram_chart(const Curve& variogram) {
  Chart chart{"Variogram of second differences",
              {"Lag (samples)", Scale::logarithmic},
              {"Mean squared second difference", Scale::logarithmic},
              {{"Measured", variogram, ink, Marks::dots}}};
  if (const auto law = fit_variogram(variogram)) {
    chart.series.push_back(fitted(*law, fmt::format("Fit: H = {:.2f}", law->exponent / 2)));
  }
  return chart;
}

Chart spectrum_chart(const Curve& spectrum) {
  Chart chart{"Power spectrum of the profiles",
              {"Frequency (cycles per sample)", Scale::logarithmic},
              {"Power spectral density", Scale::logarithmic},
              {{"Measured", spectrum, ink, Marks::dots}}};
  // The wavelengths to which lags of 4 to 32 respond most.
  if (const auto law = fit_power_law(spectrum, 1.0 / 128, 1.0 / 8)) {
    chart.series.push_back(fitted(*law, fmt::format("Fit: H = {:.2f}", (-law->exponent - 1) / 2)));
  }
  return chart;
}

std::string to_csv(const Curve& curve, std::string_view x_name, std::string_view y_name) {
  std::string text = fmt::format("{},{}\n", x_name, y_name);
  for (const Point point : curve) text += fmt::format("{:.9g},{:.9g}\n", point.x, point.y);
  return text;
}

}  // namespace scarp::plots
