#include "scarp/reports/plots/colour_scale.hpp"

#include <algorithm>
#include <cmath>

namespace scarp::plots {

Rgba to_linear(Colour colour) {
  const auto linear = [](std::uint8_t level) { return srgb_to_linear(static_cast<float>(level) / 255); };
  return {linear(colour.red), linear(colour.green), linear(colour.blue)};
}

Rgba mixed(Rgba from, Rgba to, float share) {
  return {std::lerp(from.red, to.red, share), std::lerp(from.green, to.green, share),
          std::lerp(from.blue, to.blue, share)};
}

double ColourScale::position(double value) const {
  value = std::clamp(value, low, high);
  return scale == Scale::linear ? (value - low) / (high - low) : std::log(value / low) / std::log(high / low);
}

Colour ColourScale::at_position(double position) const {
  const double place = position * static_cast<double>(colours.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), colours.size() - 2);
  const auto between = [&](std::uint8_t Colour::*channel) {
    return static_cast<std::uint8_t>(std::lround(
        std::lerp(colours[below].*channel, colours[below + 1].*channel, place - static_cast<double>(below))));
  };
  return {between(&Colour::red), between(&Colour::green), between(&Colour::blue)};
}

Image coloured(const Grid<float>& values, const ColourScale& scale, int zoom) {
  Image image({values.width() * zoom, values.height() * zoom});
  for (int y = 0; y < values.height(); ++y) {
    for (int x = 0; x < values.width(); ++x) {
      const Rgba pixel =
          to_linear(std::isnan(values(x, y)) ? paper : scale.at_position(scale.position(values(x, y))));
      for (int row = y * zoom; row < (y + 1) * zoom; ++row) std::fill_n(&image(x * zoom, row), zoom, pixel);
    }
  }
  return image;
}

Drawing draw_colour_bar(const ColourScale& scale, std::string_view label, Size size) {
  constexpr int bands = 96;
  constexpr double text_size = 19;
  const double left = size.width / 2.0 - 14;
  const double right = left + 24;
  const double top = 18;
  const double bottom = size.height - top;
  Svg svg(size, label);
  // Each band covers the rest of the bar, so that no seams show between them.
  for (int band = 0; band < bands; ++band) {
    svg.box({left, top}, {right, std::lerp(bottom, top, static_cast<double>(band) / bands)},
            {.fill = scale.at_position((band + 0.5) / bands)});
  }
  svg.box({left, top}, {right, bottom}, {.stroke = ink, .width = 0.8});
  for (const double value : ticks(scale.low, scale.high, scale.scale)) {
    const double y = std::lerp(bottom, top, scale.position(value));
    svg.line({right, y}, {right + 5, y}, {.stroke = ink});
    svg.text({right + 9, y}, (value == scale.high ? "≥ " : "") + tick_label(value, scale.scale),
             {.anchor = Anchor::start, .size = text_size});
  }
  svg.text({left - 20, size.height / 2.0}, label, {.size = text_size, .upright = false});
  return svg.finish();
}

}  // namespace scarp::plots
