#include "scarp/render/marks/bars.hpp"

#include <fmt/format.h>

#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/mark_canvas.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

// All in ems.
constexpr double thickness = 0.8;
constexpr double arrow_length = 0.9;
constexpr double tick_length = 0.3;
constexpr double label_gap = 0.7;

struct BarTick {
  double share;
  std::string label;
};

Pen hairline(const TextStyle& style) { return {.stroke = style.colour, .width = 0.055 * style.size}; }

std::string any_number(double value) {
  return (value < 0 ? "−" : "") + fmt::format("{:.6g}", std::abs(value));
}

bool all_fit(const std::vector<BarTick>& ticks, double length, const TextStyle& style) {
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    const double needed = (text_width(ticks[i - 1].label, style) + text_width(ticks[i].label, style)) / 2;
    if (std::abs(ticks[i].share - ticks[i - 1].share) * length < needed + label_gap * style.size)
      return false;
  }
  return true;
}

/// Every one, or every second, or every third: the most that fit. A 0 is kept.
std::vector<BarTick> thinned(const std::vector<BarTick>& ticks, double length, const TextStyle& style) {
  const std::size_t zero = std::ranges::find(ticks, "0", &BarTick::label) - ticks.begin();
  for (std::size_t stride = 1;; ++stride) {
    std::vector<BarTick> some;
    for (std::size_t i = zero < ticks.size() ? zero % stride : 0; i < ticks.size(); i += stride)
      some.push_back(ticks[i]);
    if (all_fit(some, length, style)) return some;
  }
}

/// One side of 0 may be shorter than a step, and its colours could not be read without a number of its own.
std::vector<BarTick> numbered_past_zero(const std::vector<BarTick>& ticks, const ColourBar& bar,
                                        double length, const TextStyle& style) {
  const bool lacks_high = bar.high > 0 && ticks.back().label == "0";
  const bool lacks_low = bar.low < 0 && ticks.front().label == "0";
  if (!lacks_high && !lacks_low) return ticks;
  const double end = lacks_high ? bar.high : bar.low;
  const double digit = std::pow(10, std::floor(std::log10(std::abs(end))));
  const double value = std::trunc(end / digit) * digit;
  std::vector<BarTick> more = ticks;
  more.insert(lacks_high ? more.end() : more.begin(),
              {(value - bar.low) / (bar.high - bar.low), number_label(value, digit)});
  return all_fit(more, length, style) ? more : ticks;
}

std::vector<BarTick> even_ticks(const ColourBar& bar, double length, const TextStyle& style) {
  constexpr double most_steps = 4;  // Rounding down can make up to 2.5 times as many.
  const double span = bar.high - bar.low;
  for (const double step : round_steps(span / most_steps, span)) {
    std::vector<BarTick> ticks;
    for (const double value : multiples(step, bar.low, bar.high)) {
      ticks.push_back({(value - bar.low) / span, number_label(value, step)});
    }
    if (ticks.size() > 1 && ticks.size() < 8 && all_fit(ticks, length, style))
      return numbered_past_zero(ticks, bar, length, style);
  }
  const double precision = round_below(span / 50);
  return {{0, number_label(bar.low, precision)}, {1, number_label(bar.high, precision)}};
}

std::vector<BarTick> ticks_of(const ColourBar& bar, double length, const TextStyle& style) {
  std::vector<BarTick> ticks;
  if (bar.kind == ColourBar::Kind::classes) {
    for (double index = 0; const double value : bar.values) {
      ticks.push_back({index++ / static_cast<double>(bar.colours.size()), any_number(value)});
    }
    return thinned(ticks, length, style);
  }
  if (!(bar.high > bar.low)) return {{0.5, any_number(bar.low)}};
  if (bar.kind == ColourBar::Kind::continuous) return even_ticks(bar, length, style);
  for (const auto& [value, label] : logarithmic_ticks(bar.low, bar.high))
    ticks.push_back({std::log(value / bar.low) / std::log(bar.high / bar.low), label});
  // Thinning would leave a 2 here and a 50 there, so the powers of ten alone come first.
  if (!all_fit(ticks, length, style) && bar.high >= 100 * bar.low)
    std::erase_if(ticks,
                  [](const BarTick& tick) { return tick.label.find_first_of("25") != std::string::npos; });
  return thinned(ticks, length, style);
}

std::vector<Colour> even_colours(const ColourBar& bar) {
  constexpr int stops = 512;  // Enough for a step to look sharp.
  if (bar.places.empty()) return bar.colours;
  const RampTable table({.colours = bar.colours, .places = bar.places});
  std::vector<Colour> colours(stops);
  for (double stop = 0; Colour & colour : colours) colour = encoded(table(stop++ / (stops - 1)));
  return colours;
}

/// Each of these returns where it ends.
double draw_ramp(Sketch& sketch, const ColourBar& bar, const PageBox& whole, TextStyle style,
                 BarTicks shown) {
  const double arrow = std::min(arrow_length * style.size, whole.width() / 4);
  const PageBox box{whole.left + (bar.below ? arrow : 0), whole.top, whole.right - (bar.above ? arrow : 0),
                    whole.bottom};
  const auto draw_arrow = [&](const std::optional<Colour>& colour, double foot, double tip) {
    Pen pen = hairline(style);
    pen.fill = colour;
    if (colour) sketch.shape({{{foot, box.top}, {tip, box.centre().y}, {foot, box.bottom}}}, pen);
  };
  draw_arrow(bar.below, box.left, whole.left);
  draw_arrow(bar.above, box.right, whole.right);
  if (bar.kind == ColourBar::Kind::classes) {
    // Each covers the rest of the bar, so that no seams show.
    for (double index = 0; const Colour colour : bar.colours) {
      const double left = box.left + box.width() * index++ / static_cast<double>(bar.colours.size());
      sketch.box({left, box.top, box.right, box.bottom}, {.fill = colour});
    }
  } else {
    sketch.gradient(box, even_colours(bar));
  }
  sketch.box(box, hairline(style));
  const double em = style.size;
  const double baseline = box.bottom + (tick_length + 0.95) * em;
  if (shown == BarTicks::lowest_and_highest) {
    style.anchor = Anchor::start;
    sketch.text({box.left, baseline}, "lowest", style);
    style.anchor = Anchor::end;
    sketch.text({box.right, baseline}, "highest", style);
    return baseline;
  }
  for (const BarTick& tick : ticks_of(bar, box.width(), style)) {
    const double x = box.left + box.width() * tick.share;
    sketch.line({{x, box.bottom}, {x, box.bottom + tick_length * em}}, hairline(style));
    sketch.text({x, baseline}, tick.label, style);
  }
  return baseline;
}

double draw_swatches(Sketch& sketch, const ColourBar& bar, const PageBox& box, TextStyle style) {
  const double em = style.size;
  style.anchor = Anchor::start;
  Point at{box.left, box.top};
  for (std::size_t i = 0; i < bar.colours.size(); ++i) {
    const std::string name =
        i < bar.names.size() && !bar.names[i].empty() ? bar.names[i] : any_number(bar.values.at(i));
    const double indent = (thickness + 0.3) * em;
    const double width = indent + text_width(name, style);
    if (i > 0 && at.x + width > box.right) at = {box.left, at.y + line_spacing * em};
    Pen pen = hairline(style);
    pen.fill = bar.colours[i];
    sketch.box({at.x, at.y, at.x + thickness * em, at.y + thickness * em}, pen);
    sketch.text({at.x + indent, at.y + thickness * em / 2 + style.half_height()}, name, style);
    at.x += width + em;
  }
  return at.y + thickness * em;
}

}  // namespace

double draw_colour_bar(Sketch& sketch, const ColourBar& bar, Point corner, double length,
                       const TextStyle& style, BarTicks ticks) {
  TextStyle centred = style;
  centred.anchor = Anchor::middle;
  const PageBox box{corner.x, corner.y, corner.x + length, corner.y + thickness * style.size};
  const bool has_swatches = bar.kind == ColourBar::Kind::categories || !bar.names.empty();
  double baseline =
      has_swatches ? draw_swatches(sketch, bar, box, style) : draw_ramp(sketch, bar, box, centred, ticks);
  const std::string title = bar.title.empty() ? bar.unit : with_unit(bar.title, bar.unit);
  for (const std::string& line : wrapped(title, style, length)) {
    baseline += line_spacing * style.size;
    sketch.text({has_swatches ? box.left : box.centre().x, baseline}, line, has_swatches ? style : centred);
  }
  return baseline + 0.3 * style.size - corner.y;
}

ColourBar in_grey(ColourBar bar) {
  std::ranges::transform(bar.colours, bar.colours.begin(), grey_of);
  if (bar.below) bar.below = grey_of(*bar.below);
  if (bar.above) bar.above = grey_of(*bar.above);
  return bar;
}

ScaleBar scale_bar_within(double room, const GroundScale& scale) {
  const double distance = round_below(room * scale.per_millimetre);
  const bool in_kilometres = scale.unit == GroundUnit::metres && distance >= 1000;
  const double number = in_kilometres ? distance / 1000 : distance;
  const char* unit = in_kilometres                       ? " km"
                     : scale.unit == GroundUnit::metres  ? " m"
                     : scale.unit == GroundUnit::degrees ? "°"
                     : number == 1                       ? " unit"
                                                         : " units";
  return {distance / scale.per_millimetre, number_label(number, number) + unit};
}

void draw_scale_bar(Sketch& sketch, const ScaleBar& bar, Point start, const TextStyle& style) {
  const double em = style.size;
  const double end = start.x + bar.length;
  const double rise = tick_length * em;
  const std::vector<Polyline> lines = {{start, {end, start.y}},
                                       {{start.x, start.y - rise}, {start.x, start.y + rise}},
                                       {{end, start.y - rise}, {end, start.y + rise}}};
  const Pen pen{.stroke = style.colour, .width = 0.11 * em};
  if (style.halo) {
    draw_cased(sketch, lines, pen, *style.halo);
  } else {
    sketch.lines(lines, pen);
  }
  TextStyle centred = style;
  centred.anchor = Anchor::middle;
  sketch.text({start.x + bar.length / 2, start.y + rise + 0.95 * em}, bar.label, centred);
}

}  // namespace scarp
