#include "scarp/render/surfaces/value_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lines.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr int range_steps = 10;  // A range is rounded outward to about this share of itself.

/// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array<std::uint32_t, 8> distinct_colours = {0x009e73, 0xe69f00, 0x56b4e9, 0xf0e442,
                                                           0x0072b2, 0xd55e00, 0xcc79a7, 0x555555};

Interval round_range(const ValueRange& values, bool is_logarithmic, bool is_diverging) {
  double low = is_logarithmic ? values.least_positive : values.low;
  double high = values.high;
  if (low > high)
    refuse(is_logarithmic ? "a logarithmic drape needs values above 0" : "the drape has no values");
  if (is_logarithmic) {
    const double first = std::floor(std::log10(low));
    return {std::pow(10, first), std::pow(10, std::max(std::ceil(std::log10(high)), first + 1))};
  }
  if (is_diverging && low < 0 && high > 0) low = -(high = std::max(high, -low));
  if (low == high) return {low, low + std::max(std::abs(low), 1.0)};
  const double step = round_interval(high - low, range_steps);
  constexpr double rounding = 1e-4;  // A float that means 0.3 must not reach into the next step.
  return {std::floor(low / step + rounding) * step, std::ceil(high / step - rounding) * step};
}

/// Its own colours if it has just that many, and otherwise evenly from end to end.
std::vector<Colour> picked(const Ramp& ramp, std::size_t count) {
  if (ramp.colours.size() == count) return ramp.colours;
  const RampTable table(ramp);
  std::vector<Colour> colours;
  for (std::size_t i = 0; i < count; ++i) {
    colours.push_back(
        encoded(table(static_cast<float>(i) / static_cast<float>(std::max<std::size_t>(count - 1, 1)))));
  }
  return colours;
}

ColourBar category_bar(const DrapeSource& source, const std::map<int, Colour>& palette) {
  const DrapeCategories& names = *source.categories;
  ColourBar bar{.low = 1. * names.begin()->first,
                .high = 1. * names.rbegin()->first,
                .kind = ColourBar::Kind::categories};
  const std::vector<Colour> spread = picked(source.ramp.value_or(named_ramp("viridis")), names.size());
  for (const auto& [code, name] : names) {
    Colour colour = spread[bar.values.size()];
    if (!source.ramp && names.size() <= distinct_colours.size())
      colour = rgb(distinct_colours.at(bar.values.size()));
    if (!source.ramp && palette.contains(code)) colour = palette.at(code);
    bar.colours.push_back(colour);
    bar.values.push_back(code);
    bar.names.push_back(name);
  }
  return bar;
}

}  // namespace

ColourBar bar_for(const LaidRaster& raster, const DrapeSource& source) {
  if (source.categories) return category_bar(source, raster.palette);
  const bool is_logarithmic = source.logarithmic.value_or(false);
  const auto [low, high] =
      source.range ? *source.range : round_range(raster.range, is_logarithmic, is_diverging(*source.ramp));
  if (is_logarithmic && low <= 0) refuse("a logarithmic drape.range must lie above 0");
  ColourBar bar{source.ramp->colours, low, high};
  if (is_logarithmic) bar.kind = ColourBar::Kind::logarithmic;
  if (!source.classes) return bar;
  if (const int* count = std::get_if<int>(&*source.classes)) {
    for (int limit = 0; limit <= *count; ++limit) {
      const double share = 1.0 * limit / *count;
      bar.values.push_back(is_logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share));
    }
  } else {
    bar.values = std::get<std::vector<double>>(*source.classes);
  }
  return {.colours = picked(*source.ramp, bar.values.size() - 1),
          .low = bar.values.front(),
          .high = bar.values.back(),
          .kind = ColourBar::Kind::classes,
          .values = bar.values};
}

Image coloured(const Grid<float>& values, const ColourBar& bar) {
  const bool is_stepped = !bar.values.empty();
  const RampTable table(is_stepped ? named_ramp("grey") : Ramp{"", bar.colours});
  std::vector<Rgb> steps;
  for (const Colour colour : bar.colours) steps.push_back(linear(colour));
  const auto colour_of = [&](double value) -> std::optional<Rgb> {
    if (std::isnan(value)) return std::nullopt;
    switch (bar.kind) {
      case ColourBar::Kind::continuous:
        return table(static_cast<float>((value - bar.low) / (bar.high - bar.low)));
      case ColourBar::Kind::logarithmic:
        return table(
            static_cast<float>(std::log(std::max(value / bar.low, 1.0)) / std::log(bar.high / bar.low)));
      case ColourBar::Kind::classes:
        return steps[std::upper_bound(bar.values.begin() + 1, bar.values.end() - 1, value) -
                     bar.values.begin() - 1];
      case ColourBar::Kind::categories:
        break;
    }
    const auto found = std::ranges::find(bar.values, value);
    return found == bar.values.end() ? std::nullopt : std::optional(steps[found - bar.values.begin()]);
  };
  Image picture(values.size());
  parallel_for(values.height(), [&](int row) {
    for (int column = 0; column < values.width(); ++column) {
      const std::optional<Rgb> colour = colour_of(values(column, row));
      picture(column, row) = colour ? Rgba{colour->x, colour->y, colour->z, 1} : Rgba{0, 0, 0, 0};
    }
  });
  return picture;
}

}  // namespace scarp
