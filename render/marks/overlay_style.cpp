#include "scarp/render/marks/overlay_style.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <numbers>
#include <set>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/text_fields.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/bars.hpp"
#include "scarp/render/marks/callouts.hpp"
#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/render/surfaces/value_colours.hpp"

namespace scarp {
namespace {

// All in points.
constexpr double usual_width = 1.2;
constexpr double border_width = 0.4;  // Between areas that a field colours.
constexpr double least_dot = 1.6;
constexpr double dot_per_width = 2.4;
constexpr double usual_symbol = 6;
constexpr Interval symbol_edges{0.25, 0.5};

constexpr double usual_fill = 0.25;
constexpr double field_fill = 0.7;
constexpr Colour border_ink = rgb(0x333333);
constexpr Colour neutral_fill = rgb(0xcccccc);  // In a key that says nothing of colour.
constexpr int darkest_with_black_edge = 60;     // Of 255.
constexpr int symbol_count = static_cast<int>(Symbol::cross) + 1;

/// About its centre, and 1 wide.
Polyline outline_of(Symbol symbol) {
  struct Form {
    int corners;
    double turn;       ///< Of the first corner from straight up, in degrees.
    double notch = 0;  ///< The radius between its corners, if it is a star.
    bool has_arms = false;
  };
  constexpr std::array<Form, symbol_count> forms = {
      {{}, {3, 0}, {4, 45}, {4, 0}, {3, 180}, {5, 0, 0.45}, {6, 0}, {4, 0, 0, true}, {4, 45, 0, true}}};
  constexpr double arm_degrees = 18.43;  // Arms are a third as wide as the whole.
  const Form form = forms.at(static_cast<int>(symbol));
  Polyline outline;
  const auto add = [&](double degrees, double radius) {
    const double angle = degrees * std::numbers::pi / 180;
    outline.push_back({radius * std::sin(angle), -radius * std::cos(angle)});
  };
  for (int corner = 0; corner < form.corners; ++corner) {
    const double degrees = form.turn + 360.0 * corner / form.corners;
    if (form.has_arms) add(degrees - arm_degrees, 1);
    add(degrees + (form.has_arms ? arm_degrees : 0), 1);
    if (form.has_arms || form.notch > 0)
      add(degrees + 180.0 / form.corners, form.has_arms ? std::sqrt(0.2) : form.notch);
  }
  const double width = 2 * std::ranges::max(outline, {}, &Point::x).x;
  for (Point& at : outline) at = {at.x / width, at.y / width};
  return outline;
}

/// The year and its fraction, of a text that starts as 2024-06-21 or 2024-06-21T12:30 does.
std::optional<double> decimal_year(const std::string& text) {
  using namespace std::chrono;
  std::tm time{};
  const char* rest =
      text.size() >= 10 && text[4] == '-' ? strptime(text.c_str(), "%Y-%m-%d", &time) : nullptr;
  if (!rest || (*rest != '\0' && !strptime(rest + 1, "%H:%M", &time))) return std::nullopt;
  const year whole(1900 + time.tm_year);
  return static_cast<int>(whole) +
         (time.tm_yday + (time.tm_hour + time.tm_min / 60.0) / 24) / (whole.is_leap() ? 366 : 365);
}

/// NaN for a blank, and for what people write in place of one.
std::optional<double> field_number(const std::string& text) {
  // Among heights these would be slips, so `parse_number` does not take them.
  constexpr std::array<std::string_view, 4> blanks = {"-", "–", "—", "?"};
  if (const std::optional<double> number = parse_number(text)) return number;
  return std::ranges::count(blanks, text) > 0 ? NAN : decimal_year(text);
}

/// A code such as 007 is text.
bool is_number(const std::string& text) {
  return field_number(text) &&
         !(text.size() > 1 && text[0] == '0' && std::isdigit(static_cast<unsigned char>(text[1])) != 0);
}

/// Applies an overlay's fields to its styles, one after another.
class Styler {
 public:
  Styler(StyledOverlay& overlay, std::vector<std::string> fields, const MarkStyle& plain, FeatureShape shape)
      : overlay_(overlay), fields_(std::move(fields)), plain_(plain), shape_(shape) {}

  void colour(const FieldColour& by) {
    const auto text =
        std::ranges::find_if_not(features(), [&](const Feature& one) { return is_number(value(one, by)); });
    if (by.categories || (text != features().end() && !by.range && !by.classes && !by.logarithmic)) {
      if (!by.categories && std::ranges::any_of(features(), [&](const Feature& one) {
            return std::isfinite(parse_number(value(one, by)).value_or(NAN));
          }))
        overlay_.found.notes.push_back(
            fmt::format("takes '{}' as text and not as numbers, because of '{:.40}'.", by.field,
                        plain_line(value(*text, by))));
      return categories(by, by.categories, most_categories, &MarkStyle::colour, [&](int count) {
        DrapeSource source{.ramp = by.ramp, .categories = DrapeCategories()};
        for (int i = 0; i < count; ++i) source.categories->emplace(i, "");
        return bar_for({}, source).colours;
      });
    }
    const std::vector<double> values = numbers(by, by.logarithmic.value_or(false));
    LaidRaster raster{.values = Grid<float>({static_cast<int>(values.size()), 1})};
    std::ranges::transform(values, raster.values.values().begin(),
                           [](double one) { return static_cast<float>(one); });
    for (const float one : raster.values.values()) raster.range.add(one);
    ColourBar bar = bar_for(raster, {.ramp = by.ramp.value_or(named_ramp("viridis")),
                                     .range = by.range,
                                     .logarithmic = by.logarithmic,
                                     .classes = by.classes});
    const ColourScale scale(bar);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!scale.has_colour(values[i])) leave_out(i, "an unlisted value", by);
    }
    apply([&](MarkStyle& style, std::size_t i) { style.colour = encoded(scale(values[i])); });
    bar.title = title_of(by);
    if (overlay_.is_grey) bar = in_grey(bar);
    const auto thin = [&](Colour& colour) {
      if (shape_ == FeatureShape::area && overlay_.settings.fill != 0)
        colour = mixed(white_paper, colour, overlay_.fill_pen(plain_).opacity);
    };
    std::ranges::for_each(bar.colours, thin);
    if (bar.below) thin(*bar.below);
    if (bar.above) thin(*bar.above);
    if (by.key) overlay_.bar.emplace(std::move(bar), position_of(by));
  }

  void symbol(const FieldSymbol& by) {
    categories(by, by.categories, symbol_count, &MarkStyle::symbol, [](int count) {
      std::vector<Symbol> symbols(count);
      for (int i = 0; i < count; ++i) symbols[i] = static_cast<Symbol>(i % symbol_count);
      return symbols;
    });
  }

  void size(const FieldSize& by, double MarkStyle::*member, FeatureShape shape) {
    constexpr double most_steps = 5;
    const std::vector<double> values = numbers(by, by.logarithmic);
    Interval range{HUGE_VAL, -HUGE_VAL};
    for (const double one : values) range = {std::fmin(range.low, one), std::fmax(range.high, one)};
    range = by.range.value_or(range);
    if (by.logarithmic && range.low <= 0)
      refuse(fmt::format("a logarithmic range of '{}' must lie above 0", by.field));
    const auto size_at = [&](double one) {
      const double share = range.low == range.high ? 0.5
                           : by.logarithmic ? std::log(one / range.low) / std::log(range.high / range.low)
                                            : (one - range.low) / (range.high - range.low);
      return std::lerp(by.points.low, by.points.high, std::clamp(share, 0.0, 1.0)) * millimetres_per_point;
    };
    apply([&](MarkStyle& style, std::size_t i) { style.*member = size_at(values[i]); });

    std::vector<Tick> ticks;
    if (range.low == range.high) {
      ticks = {{range.low, number_label(range.low, std::abs(range.low) / 1e5 + 1e-9)}};
    } else if (by.logarithmic && range.high > 10 * range.low) {
      ticks = logarithmic_ticks(range.low, range.high);
    } else {
      double step = round_below((range.high - range.low) / most_steps);
      if (std::ranges::none_of(values, [](double one) { return one > std::floor(one); }))
        step = std::max(step, 1.0);
      while (multiples(step, range.low, range.high).size() > most_steps) step = next_round(step);
      for (const double one : multiples(step, range.low, range.high))
        ticks.push_back({one, number_label(one, step)});
    }
    OverlayKey key{title_of(by), position_of(by), shape};
    for (const Tick& tick : ticks)
      key.entries.emplace_back(tick.label, plain_).second.*member = size_at(tick.value);
    if (by.key) overlay_.keys.push_back(std::move(key));
  }

  void height(const FieldHeight& by) {
    const std::vector<double> values = numbers({by.field}, false);
    apply([&](MarkStyle& style, std::size_t i) { style.height = values[i] * by.scale; });
  }

  void report() const {
    for (const auto& [why, count] : left_out_) count.report("feature", why, overlay_.found.notes);
  }

 private:
  const std::vector<Feature>& features() const { return overlay_.found.features; }
  const std::string& value(const Feature& feature, const FieldUse& by) const {
    return feature.values[std::ranges::find(fields_, by.field) - fields_.begin()];
  }
  PagePosition position_of(const FieldUse& by) const { return by.corner.value_or(overlay_.settings.corner); }
  static std::string title_of(const FieldUse& by) {
    return with_unit(by.title.value_or(by.field), by.unit.value_or(""));
  }

  template <class Change>
  void apply(const Change& change) {
    for (std::size_t i = 0; std::optional<MarkStyle> & style : overlay_.styles) {
      if (style) change(*style, i);
      ++i;
    }
  }

  void leave_out(std::size_t index, std::string_view what, const FieldUse& by) {
    if (std::exchange(overlay_.styles[index], std::nullopt))
      left_out_[fmt::format("with {} in '{}', left out", what, by.field)].add(features()[index].name);
  }

  void require_any(bool has_any, const FieldUse& by) const {
    if (!has_any) refuse(fmt::format("its field '{}' has no value to show on this terrain", by.field));
  }

  /// NaN for those that it leaves out.
  std::vector<double> numbers(const FieldUse& by, bool are_positive) {
    std::vector<double> values;
    for (const Feature& feature : features()) {
      const std::optional<double> number = field_number(value(feature, by));
      if (!number)
        refuse(fmt::format("its field '{}' must hold numbers, and {}", by.field,
                           not_a_number(value(feature, by))));
      const bool is_value = std::isfinite(static_cast<float>(*number));
      if (!is_value || (are_positive && *number <= 0))
        leave_out(values.size(), is_value ? "no value above 0" : "no value", by);
      values.push_back(!is_value || (are_positive && *number <= 0) ? NAN : *number);
    }
    require_any(!std::ranges::all_of(values, [](double one) { return std::isnan(one); }), by);
    return values;
  }

  /// Every text of the field: in the order of their numbers, and then of their letters.
  template <class Look>
  Categories<Look> categories_in(const FieldUse& by, std::size_t most) const {
    std::set<std::pair<double, std::string>> names;
    for (const Feature& feature : features()) {
      const std::string& name = value(feature, by);
      if (!name.empty()) names.emplace(std::fmin(parse_number(name).value_or(NAN), HUGE_VAL), name);
    }
    require_any(!names.empty(), by);
    if (names.size() > most) {
      refuse(fmt::format(
          "its field '{}' has {} different texts, such as '{:.40}', and a key holds {}. List those to "
          "show in `categories`.",
          by.field, names.size(), plain_line(names.rbegin()->second), most));
    }
    Categories<Look> found;
    for (const auto& [number, name] : names) found.emplace_back(name, std::nullopt);
    return found;
  }

  template <class Look, class Usual>
  void categories(const FieldUse& by, const std::optional<Categories<Look>>& given, std::size_t most,
                  Look MarkStyle::*member, const Usual& usual) {
    const Categories<Look> listed = given ? *given : categories_in<Look>(by, most);
    std::vector<Look> looks = usual(static_cast<int>(listed.size()));
    std::map<std::string_view, Look> by_name;
    OverlayKey key{title_of(by), position_of(by),
                   std::is_same_v<Look, Symbol> ? FeatureShape::point : shape_};
    for (std::size_t i = 0; const auto& [name, look] : listed) {
      by_name[name] = key.entries.emplace_back(name, plain_).second.*member = look.value_or(looks[i++]);
    }
    for (std::size_t i = 0; i < features().size(); ++i) {
      const std::string& name = value(features()[i], by);
      if (!by_name.contains(name)) leave_out(i, name.empty() ? "no value" : "an unlisted value", by);
    }
    apply([&](MarkStyle& style, std::size_t i) { style.*member = by_name.at(value(features()[i], by)); });

    // A colour and a symbol from one field share a key.
    const auto names = &std::pair<std::string, MarkStyle>::first;
    if (by.field == keyed_field_ &&
        std::ranges::equal(overlay_.keys.back().entries, key.entries, {}, names, names)) {
      for (auto& [name, style] : overlay_.keys.back().entries) style.*member = by_name.at(name);
      if (by.title) overlay_.keys.back().title = key.title;
      if (by.corner) overlay_.keys.back().position = key.position;
    } else if (by.key) {
      overlay_.keys.push_back(std::move(key));
      keyed_field_ = by.field;
    }
  }

  StyledOverlay& overlay_;
  std::vector<std::string> fields_;
  MarkStyle plain_;
  FeatureShape shape_;
  std::string keyed_field_;
  std::map<std::string, NoteCount> left_out_;  ///< By the reason.
};

template <class Plain, class Field>
Plain plain_or(const std::variant<Plain, Field>& given, Plain otherwise) {
  return std::holds_alternative<Plain>(given) ? std::get<Plain>(given) : otherwise;
}

/// The style of its key, and of its features before any field is applied.
MarkStyle plain_style(const OverlaySettings& settings, FeatureShape shape) {
  const bool has_colours = std::holds_alternative<FieldColour>(settings.colour);
  const double width = plain_or(
      settings.width.value_or(has_colours && shape == FeatureShape::area ? border_width : usual_width),
      usual_width);
  const Symbol symbol = plain_or(settings.symbol, Symbol::circle);
  const double size = settings.has_dots() ? least_dot + dot_per_width * width
                                          : plain_or(settings.size.value_or(usual_symbol), usual_symbol);
  return {plain_or(settings.colour, shape == FeatureShape::line ? border_ink : neutral_fill), symbol,
          size * millimetres_per_point, width * millimetres_per_point};
}

}  // namespace

StyledOverlay::StyledOverlay(OverlaySettings given, const MapFrame& frame, bool is_monochrome,
                             Colour page_ink)
    : settings(std::move(given)), is_grey(is_monochrome), ink(page_ink) {
  const auto* colour = std::get_if<FieldColour>(&settings.colour);
  const auto* symbol = std::get_if<FieldSymbol>(&settings.symbol);
  const auto* size = settings.size ? std::get_if<FieldSize>(&*settings.size) : nullptr;
  const auto* width = settings.width ? std::get_if<FieldSize>(&*settings.width) : nullptr;
  std::vector<std::string> fields;
  for (const FieldUse* use : settings.field_uses()) fields.push_back(use->field);
  if (settings.height) fields.push_back(settings.height->field);
  found = read_features(*settings.file,
                        {settings.label.value_or(""), settings.layer.value_or(""), settings.crs.value_or(""),
                         settings.join, fields, settings.great_circles},
                        frame);

  FeatureShape shape = FeatureShape::point;
  for (const Feature& feature : found.features) {
    if (!feature.lines.empty()) shape = std::max(shape, FeatureShape::line);
    if (feature.is_area) shape = FeatureShape::area;
  }
  const MarkStyle plain = plain_style(settings, shape);
  styles.assign(found.features.size(), plain);
  if (settings.title) keys.push_back({"", settings.corner, shape, {{*settings.title, plain}}});
  Styler styler(*this, std::move(fields), plain, shape);
  reading(*settings.file, [&] {
    if (colour) styler.colour(*colour);
    if (symbol) styler.symbol(*symbol);
    if (size) styler.size(*size, &MarkStyle::size, FeatureShape::point);
    if (width) styler.size(*width, &MarkStyle::width, FeatureShape::line);
    if (settings.height) styler.height(*settings.height);
  });
  styler.report();
  if (width && shape == FeatureShape::point)
    found.notes.emplace_back("has no lines to take a width; points take a size.");
  if ((size || symbol || settings.height) &&
      std::ranges::all_of(found.features, &Polyline::empty, &Feature::points))
    found.notes.emplace_back("has no points to take a size, a symbol or a height.");
}

Pen StyledOverlay::fill_pen(const MarkStyle& style) const {
  return {.fill = printed(style.colour),
          .opacity = settings.fill.value_or(std::holds_alternative<Colour>(settings.colour) ? usual_fill
                                                                                            : field_fill)};
}

Pen StyledOverlay::line_pen(const MarkStyle& style, FeatureShape shape) const {
  const bool is_border = std::holds_alternative<FieldColour>(settings.colour) && fill_pen(style).opacity > 0;
  const Colour outline = settings.outline.value_or(is_border ? border_ink : style.colour);
  return {.stroke = printed(shape == FeatureShape::area ? outline : style.colour),
          .width = style.width,
          .dashed = settings.dashed};
}

void StyledOverlay::draw_symbol(Sketch& sketch, Point centre, const MarkStyle& style) const {
  Pen pen = dot_pen(style.size / 2, printed(style.colour));
  if (!settings.has_dots()) {
    constexpr double edge_share = 1.0 / 16;
    // Edges that changed along a ramp would seem to mean something.
    pen.stroke = std::holds_alternative<FieldColour>(settings.colour)  ? ink
                 : grey_of(style.colour).red < darkest_with_black_edge ? white_paper
                                                                       : black_ink;
    pen.width = std::clamp(edge_share * style.size, symbol_edges.low * millimetres_per_point,
                           symbol_edges.high * millimetres_per_point);
  }
  if (settings.outline) pen.stroke = printed(*settings.outline);
  if (style.symbol == Symbol::circle) return sketch.circle(centre, style.size / 2, pen);
  static const auto outlines = [] {
    std::array<Polyline, symbol_count> all;
    for (int i = 1; i < symbol_count; ++i) all.at(i) = outline_of(static_cast<Symbol>(i));
    return all;
  }();
  Polyline outline = outlines.at(static_cast<int>(style.symbol));
  for (Point& at : outline) at = {centre.x + at.x * style.size, centre.y + at.y * style.size};
  sketch.shape({std::move(outline)}, pen);
}

}  // namespace scarp
