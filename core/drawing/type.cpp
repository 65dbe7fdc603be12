#include "scarp/core/drawing/type.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

#include "scarp/core/drawing/shaped_text.hpp"
#include "scarp/core/error.hpp"

namespace scarp {
namespace {

// In ems from the baseline: enough for accents and descenders.
constexpr double ascent = 0.82;
constexpr double descent = 0.22;

std::mutex& fonts_mutex() {
  static std::mutex mutex;
  return mutex;
}

PangoContext* shared_context() {
  static PangoContext* const context = [] {
    PangoContext* made = pango_font_map_create_context(pango_cairo_font_map_new());
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(made, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(made, FALSE);
    // The user's locale must not choose the fonts.
    pango_context_set_language(made, pango_language_from_string("en"));
    return made;
  }();
  return context;
}

std::vector<std::string> installed_fonts() {
  const std::lock_guard lock(fonts_mutex());
  PangoFontFamily** families = nullptr;
  int count = 0;
  pango_context_list_families(shared_context(), &families, &count);
  std::vector<std::string> names(count);
  for (int i = 0; i < count; ++i) names[i] = pango_font_family_get_name(families[i]);
  g_free(static_cast<void*>(families));
  std::ranges::sort(names);
  return names;
}

bool has_glyphs(const std::string& words, const std::string& font) {
  return pango_layout_get_unknown_glyphs_count(ShapedText(words, {.font = font}).layout()) == 0;
}

void require_glyphs(const std::string& line, const std::string& font) {
  if (has_glyphs(line, font)) return;
  for (const char* at = line.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
    const std::string letter(at, g_utf8_next_char(at) - at);
    if (has_glyphs(letter, font)) continue;
    refuse(
        fmt::format("no installed font has '{}' (U+{:04X}), which '{}' needs. Install one that does, such "
                    "as one of the Noto fonts",
                    letter, g_utf8_get_char(at), line));
  }
}

}  // namespace

ShapedText::ShapedText(const std::string& words, const TextStyle& style)
    : lock_(fonts_mutex()), layout_(pango_layout_new(shared_context()), g_object_unref) {
  PangoFontDescription* font = pango_font_description_new();
  pango_font_description_set_family(font, style.font.c_str());
  pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font, em * PANGO_SCALE);
  pango_layout_set_font_description(layout(), font);
  pango_font_description_free(font);
  pango_layout_set_text(layout(), words.c_str(), -1);
}

double ShapedText::width() const {
  int units = 0;
  pango_layout_get_size(layout(), &units, nullptr);
  return pango_units_to_double(units);
}

std::string plain_line(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char byte) { return g_ascii_iscntrl(byte); }, ' ');
  const std::unique_ptr<char, decltype(&g_free)> valid(g_utf8_make_valid(spaced.c_str(), -1), g_free);
  std::string line = valid.get();
  // Pango starts a new line at the first three, and XML forbids the others.
  for (const std::string_view letter : {"\u0085", "\u2028", "\u2029", "\xef\xbf\xbe", "\xef\xbf\xbf"}) {
    for (auto at = line.find(letter); at != std::string::npos; at = line.find(letter, at))
      line.replace(at, letter.size(), " ");
  }
  return line;
}

double text_width(std::string_view words, const TextStyle& style) {
  return ShapedText(plain_line(words), style).width() * style.size / ShapedText::em;
}

PageBox text_box(Point at, std::string_view words, const TextStyle& style) {
  const double width = text_width(words, style);
  const double left = -anchor_share(style.anchor) * width;
  const double cosine = std::cos(style.angle * std::numbers::pi / 180);
  const double sine = std::sin(style.angle * std::numbers::pi / 180);
  PageBox box{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Point corner :
       PageBox{left, -ascent * style.size, left + width, descent * style.size}.corners()) {
    const double x = at.x + corner.x * cosine - corner.y * sine;
    const double y = at.y + corner.x * sine + corner.y * cosine;
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
  }
  return box;
}

std::vector<std::string> wrapped(std::string_view words, const TextStyle& style, double width) {
  constexpr double most_ems = 10'000;  // Pango's widths are ints.
  std::vector<std::string> lines;
  std::istringstream paragraphs{std::string(words)};
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    paragraph = plain_line(paragraph);
    const ShapedText shaped(paragraph, style);
    pango_layout_set_width(
        shaped.layout(),
        pango_units_from_double(std::clamp(width / style.size, 0.0, most_ems) * ShapedText::em));
    for (int i = 0; i < pango_layout_get_line_count(shaped.layout()); ++i) {
      const PangoLayoutLine* line = pango_layout_get_line_readonly(shaped.layout(), i);
      std::string piece = paragraph.substr(line->start_index, line->length);
      piece.erase(piece.find_last_not_of(' ') + 1);
      if (!piece.empty()) lines.push_back(std::move(piece));
    }
  }
  return lines;
}

void require_font(const std::string& font, std::string_view key) {
  if (font == default_font) return;  // Nobody asked for it, so Fontconfig's substitute will do.
  const std::vector<std::string> fonts = installed_fonts();
  const auto is_it = [&](const std::string& name) {
    return g_ascii_strcasecmp(name.c_str(), font.c_str()) == 0;
  };
  if (std::ranges::any_of(fonts, is_it)) return;
  refuse(fmt::format(
      "the font '{}' is not installed. Install it, or set {} to a family that `fc-list : family` prints",
      plain_line(font), key));
}

void require_letters(const Sketch& sketch, std::string_view font_key) {
  std::set<std::string> fonts;
  for (const Sketch::Element& element : sketch.elements) {
    const auto* text = std::get_if<Sketch::Text>(&element);
    if (!text) continue;
    if (fonts.insert(text->style.font).second) require_font(text->style.font, font_key);
    require_glyphs(text->words, text->style.font);
  }
}

std::string number_label(double value, double step) {
  constexpr int most_decimals = 6;
  constexpr double rounding = 1e-6;  // Of a step that was held in a float.
  int decimals = 0;
  double scaled = step;
  for (; decimals <= most_decimals && std::abs(scaled - std::round(scaled)) > rounding * scaled; ++decimals)
    scaled *= 10;
  const double size = std::abs(value);
  if (size < step * 1e-6) return "0";
  const bool is_plain = decimals <= most_decimals && size < 1e10;
  return (value < 0 ? "−" : "") +
         (is_plain ? fmt::format("{:.{}f}", size, decimals) : fmt::format("{:.10g}", size));
}

std::string power_label(int exponent) {
  if (std::abs(exponent) <= 3) return number_label(std::pow(10, exponent), std::pow(10, exponent));
  constexpr std::array raised = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string label = "10";
  for (const char digit : std::to_string(exponent)) label += digit == '-' ? "⁻" : raised.at(digit - '0');
  return label;
}

double round_below(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

double next_round(double round) {
  constexpr double past_the_next = 2.6;  // Neighbours differ by a factor of 2 or 2.5.
  return round_below(past_the_next * round);
}

std::vector<double> round_steps(double finest, double coarsest) {
  std::vector<double> steps = {round_below(finest)};
  while (steps.back() > 0 && next_round(steps.back()) <= coarsest) steps.push_back(next_round(steps.back()));
  return steps;
}

std::vector<double> multiples(double step, double low, double high) {
  constexpr double slack = 1e-6;  // Of a step, so that an end which is a multiple is kept.
  std::vector<double> values;
  const double first = std::ceil(low / step - slack);
  const double count = std::floor(high / step + slack) - first + 1;
  for (int i = 0; i < count; ++i) values.push_back((first + i) * step);
  return values;
}

std::vector<Tick> linear_ticks(double low, double high) {
  constexpr double most_steps = 7;
  double step = round_below((high - low) / most_steps);
  if (step * most_steps < high - low) step = next_round(step);
  std::vector<Tick> ticks;
  for (const double value : multiples(step, low, high)) ticks.push_back({value, number_label(value, step)});
  return ticks;
}

std::vector<Tick> logarithmic_ticks(double low, double high) {
  const double decades = std::log10(high / low);
  if (decades < 0.6) return linear_ticks(low, high);
  const std::vector<double> leads = decades > 2.8   ? std::vector{1.0}
                                    : decades > 1.3 ? std::vector{1.0, 2.0, 5.0}
                                                    : std::vector{1.0, 1.5, 2.0, 3.0, 5.0, 7.0};
  constexpr double slack = 1 + 1e-9;  // So that an end which is round is kept.
  std::vector<Tick> ticks;
  const int stride = static_cast<int>(decades / 7) + 1;
  for (int power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high * slack);
       power += stride) {
    for (const double lead : leads) {
      const double value = lead * std::pow(10, power);
      if (value * slack < low || value > high * slack) continue;
      ticks.push_back({value, std::abs(power) <= 3 ? fmt::format("{:g}", value)
                              : lead == 1          ? power_label(power)
                                                   : fmt::format("{}×{}", lead, power_label(power))});
    }
  }
  return ticks;
}

}  // namespace scarp
