#include "scarp/render/surfaces/value_colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lines.hpp"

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

/// Evenly from end to end, or with the ramp's middle `centre` colours along.
std::vector<Colour> picked(const Ramp& ramp, std::size_t count, std::optional<double> centre = std::nullopt) {
  const bool is_own_list = ramp.name.empty() && ramp.file.empty();
  if (ramp.colours.size() == count && is_own_list) return ramp.colours;
  const RampTable table(ramp);
  const double hinge =
      ramp.places.empty() ? 0.5 : ramp.places.front() / (ramp.places.front() - ramp.places.back());
  const auto last = static_cast<double>(std::max<std::size_t>(count - 1, 1));
  std::vector<Colour> colours(count);
  for (double index = 0; Colour & colour : colours) {
    const double at = index++;
    colour = encoded(table(!centre         ? at / last
                           : at == *centre ? hinge
                           : at < *centre  ? hinge * at / *centre
                                           : std::lerp(hinge, 1, (at - *centre) / (last - *centre))));
  }
  return colours;
}

bool is_centred(const Ramp& ramp) { return ramp.hinge != Ramp::Hinge::none || is_diverging(ramp); }

ColourBar class_bar(const Ramp& ramp, std::vector<double> limits) {
  std::optional<double> centre;
  if (ramp.hinge == Ramp::Hinge::hard || (is_centred(ramp) && limits.front() < 0 && limits.back() > 0)) {
    // In the class that holds 0, or between the two that meet there.
    const auto next = std::ranges::lower_bound(limits, 0.0);
    const bool is_inside = next != limits.begin() && next != limits.end() && *next != 0;
    centre = std::min<double>(next - limits.begin(), std::ssize(limits) - 1) - (is_inside ? 1 : 0.5);
  }
  return {.colours = picked(ramp, limits.size() - 1, centre),
          .low = limits.front(),
          .high = limits.back(),
          .kind = ColourBar::Kind::classes,
          .values = limits};
}

/// As classes, if each of its slices has one colour.
ColourBar in_slices(const ColourBar& bar, const std::vector<double>& values,
                    const std::vector<std::string>& labels) {
  ColourBar classes{.low = bar.low, .high = bar.high, .kind = ColourBar::Kind::classes, .values = {bar.low}};
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] == values[i - 1]) continue;
    if (bar.colours[i] != bar.colours[i - 1]) return bar;
    // A slice in HSV has many stops.
    if (i > 1 && values[i - 1] != values[i - 2]) {
      classes.values.back() = values[i];
      continue;
    }
    classes.colours.push_back(bar.colours[i]);
    classes.values.push_back(values[i]);
  }
  if (labels.size() == classes.colours.size()) classes.names = labels;
  // So many would be no easier to read, and their limits are seldom round.
  constexpr std::size_t most_classes = 40;
  return classes.colours.size() > most_classes ? bar : classes;
}

/// Those of a table's categories that the raster has.
DrapeCategories categories_in(const Ramp& table, const LaidRaster& raster) {
  std::set<double> present;
  for (const float value : raster.values.values()) {
    if (!std::isnan(value)) present.insert(value);
  }
  DrapeCategories names;
  for (std::size_t i = 0; i < table.places.size(); ++i) {
    if (raster.values.empty() || present.contains(table.places[i]))
      names[static_cast<int>(table.places[i])] = table.labels.empty() ? "" : table.labels[i];
  }
  if (names.empty()) refuse("no value is among the categories of " + table.file.filename().string());
  return names;
}

ColourBar category_bar(const DrapeCategories& names, std::optional<Ramp> ramp,
                       std::map<int, Colour> palette) {
  if (ramp) palette.clear();
  if (ramp && ramp->is_categorical) {
    for (std::size_t i = 0; i < ramp->places.size(); ++i)
      palette[static_cast<int>(ramp->places[i])] = ramp->colours[i];
    ramp.reset();
  }
  ColourBar bar{.low = 1. * names.begin()->first,
                .high = 1. * names.rbegin()->first,
                .kind = ColourBar::Kind::categories};
  const std::vector<Colour> spread = picked(ramp.value_or(named_ramp("viridis")), names.size());
  for (const auto& [code, name] : names) {
    Colour colour = spread[bar.values.size()];
    if (!ramp && names.size() <= distinct_colours.size())
      colour = rgb(distinct_colours.at(bar.values.size()));
    bar.colours.push_back(palette.contains(code) ? palette.at(code) : colour);
    bar.values.push_back(code);
    bar.names.push_back(name);
  }
  return bar;
}

ColourBar ramp_bar(const ValueRange& values, const DrapeSource& source) {
  const Ramp& ramp = *source.ramp;
  const bool is_logarithmic = source.logarithmic.value_or(false);
  std::optional<Interval> range = source.range;
  if (!range && !is_logarithmic) range = own_range(ramp, {values.low, values.high});
  const auto [low, high] = range ? *range : round_range(values, is_logarithmic, is_diverging(ramp));
  if (is_logarithmic && low <= 0) refuse("a logarithmic drape.range must lie above 0");
  if (!source.classes && !is_logarithmic) return stretched(ramp, {low, high});
  if (!source.classes)
    return {.colours = ramp.colours,
            .low = low,
            .high = high,
            .kind = ColourBar::Kind::logarithmic,
            .places = ramp.places};
  const int* count = std::get_if<int>(&*source.classes);
  if (!count) return class_bar(ramp, std::get<std::vector<double>>(*source.classes));
  std::vector<double> limits;
  for (int limit = 0; limit <= *count; ++limit) {
    // In this form, a limit that should be 0 is exactly that.
    limits.push_back(is_logarithmic ? low * std::pow(high / low, 1.0 * limit / *count)
                                    : (low * (*count - limit) + high * limit) / *count);
  }
  return class_bar(ramp, limits);
}

}  // namespace

std::optional<Interval> own_range(const Ramp& ramp, Interval values) {
  constexpr double far_wider = 10;
  if (ramp.file.empty()) return std::nullopt;
  const Interval own{ramp.places.front(), ramp.places.back()};
  const bool is_normalised = (own.low == 0 || own.low == -1) && own.high == 1;
  return is_normalised && std::max(-values.low, values.high) > far_wider ? std::nullopt : std::optional(own);
}

ColourBar stretched(const Ramp& ramp, Interval range, double centre) {
  const auto [low, high] = range;
  ColourBar bar{ramp.colours, low, high};
  const bool straddles = low < centre && centre < high;
  const bool is_hinged = ramp.hinge == Ramp::Hinge::hard || (straddles && is_centred(ramp));
  if (!(high > low) || (!is_hinged && ramp.places.empty())) return bar;
  std::vector<double> places = ramp.places;
  if (places.empty()) {
    // An even count has no stop in the middle to hinge at.
    const std::size_t half = bar.colours.size() / 2;
    const auto middle = static_cast<double>(bar.colours.size() - 1) / 2;
    for (std::size_t i = 0; i < bar.colours.size(); ++i) places.push_back(static_cast<double>(i) - middle);
    if (places[half] != 0) {
      bar.colours.insert(bar.colours.begin() + static_cast<int>(half), encoded(RampTable(ramp)(0.5)));
      places.insert(places.begin() + static_cast<int>(half), 0);
    }
  }
  const Interval own{places.front(), places.back()};
  std::vector<double> values;
  for (const double place : places) {
    // A range that is all on one side of a hard hinge squeezes the other side to nothing.
    const double hinge = std::clamp(centre, low, high);
    values.push_back(own == range && centre == 0 ? place
                     : !is_hinged ? std::lerp(low, high, (place - own.low) / (own.high - own.low))
                     : place < 0  ? std::lerp(hinge, low, place / own.low)
                                  : std::lerp(hinge, high, place / own.high));
  }
  while (values[1] == low) {
    values.erase(values.begin());
    bar.colours.erase(bar.colours.begin());
  }
  values.resize(std::ranges::lower_bound(values, high) - values.begin() + 1);
  bar.colours.resize(values.size());
  bar.places = values;
  return ramp.file.empty() ? bar : in_slices(bar, values, ramp.labels);
}

void add_arrows(ColourBar& bar, const Ramp& ramp, Interval values) {
  constexpr double rounding = 1e-4;  // A float that means 0.3 does not pass 0.3.
  const double span = bar.high - bar.low;
  if (values.low < bar.low - rounding * (bar.kind == ColourBar::Kind::logarithmic ? bar.low : span))
    bar.below = ramp.below.value_or(bar.colours.front());
  if (values.high > bar.high + rounding * span) bar.above = ramp.above.value_or(bar.colours.back());
}

ColourBar bar_for(const LaidRaster& raster, const DrapeSource& source) {
  if (source.categories) return category_bar(*source.categories, source.ramp, raster.palette);
  if (source.ramp->is_categorical) return category_bar(categories_in(*source.ramp, raster), source.ramp, {});
  ColourBar bar = ramp_bar(raster.range, source);
  add_arrows(bar, *source.ramp, {raster.range.low, raster.range.high});
  return bar;
}

ColourScale::ColourScale(ColourBar bar) : bar_(std::move(bar)) {
  if (bar_.values.empty()) table_.emplace(Ramp{.colours = bar_.colours, .places = bar_.places});
  for (const Colour colour : bar_.colours) steps_.push_back(linear(colour));
  if (bar_.below) below_ = linear(*bar_.below);
  if (bar_.above) above_ = linear(*bar_.above);
}

bool ColourScale::has_colour(double value) const {
  return bar_.kind == ColourBar::Kind::categories ? std::ranges::count(bar_.values, value) > 0
                                                  : !std::isnan(value);
}

Rgb ColourScale::operator()(double value) const {
  if (below_ && value < bar_.low) return *below_;
  if (above_ && value > bar_.high) return *above_;
  if (!(value > bar_.low)) return steps_.front();
  const std::vector<double>& values = bar_.values;
  switch (bar_.kind) {
    case ColourBar::Kind::continuous:
      return (*table_)(bar_.high > bar_.low ? (value - bar_.low) / (bar_.high - bar_.low) : 0);
    case ColourBar::Kind::logarithmic:
      return (*table_)(std::log(value / bar_.low) / std::log(bar_.high / bar_.low));
    case ColourBar::Kind::classes:
      return steps_[std::upper_bound(values.begin() + 1, values.end() - 1, value) - values.begin() - 1];
    case ColourBar::Kind::categories:
      break;
  }
  return steps_.at(std::ranges::find(values, value) - values.begin());
}

Image coloured(const Grid<float>& values, const ColourBar& bar) {
  const ColourScale scale(bar);
  Image picture(values.size(), {0, 0, 0, 0});
  parallel_for(values.height(), [&](int row) {
    for (int column = 0; column < values.width(); ++column) {
      if (!scale.has_colour(values(column, row))) continue;
      const Rgb colour = scale(values(column, row));
      picture(column, row) = {colour.x, colour.y, colour.z, 1};
    }
  });
  return picture;
}

}  // namespace scarp
