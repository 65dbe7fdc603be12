#include "scarp/core/codecs.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>

#include "scarp/core/error.hpp"
#include "scarp/core/held_file.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/core/settings/path_guard.hpp"

namespace scarp {

std::string_view unit_name(Unit unit) {
  constexpr std::array names = {"", "degrees", "pixels", "samples", "per inch", "stops"};
  return names[static_cast<int>(unit)];
}

namespace takes {
namespace {

Allowed between(std::string_view what, double min, double max, Unit unit) {
  return {fmt::format("{} from {} to {}{}{}", what, min, max, unit == Unit::none ? "" : " ", unit_name(unit)),
          unit, Bounds{min, max}};
}

std::optional<double> number_in(const Value& value, double min, double max) {
  double number = std::numeric_limits<double>::quiet_NaN();
  if (const auto* whole = value.as<std::int64_t>()) number = static_cast<double>(*whole);
  if (const auto* real = value.as<double>()) number = *real;
  return number >= min && number <= max ? std::optional(number) : std::nullopt;
}

std::optional<int> whole_in(const Value& value, int min, int max) {
  const auto number = number_in(value, min, max);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

/// "WxH" or "N", with any of x, X and × between and spaces around it.
std::optional<Size> parse_size(std::string_view text) {
  Size size;
  const char* end = text.data() + text.size();
  std::string_view rest(std::from_chars(text.data(), end, size.width).ptr, end);
  if (rest.empty()) return Size{size.width, size.width};
  while (rest.starts_with(' ')) rest.remove_prefix(1);
  for (const std::string_view times : {"x", "X", "×"}) {
    if (!rest.starts_with(times)) continue;
    rest.remove_prefix(times.size());
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    if (std::from_chars(rest.data(), end, size.height).ptr == end) return size;
    break;
  }
  return std::nullopt;
}

template <class T>
std::optional<T> exactly(const Value& value) {
  return value.as<T>() ? std::optional(*value.as<T>()) : std::nullopt;
}

template <class T>
Value itself(const T& content) {
  return content;
}

}  // namespace

Codec<bool> on_off() {
  return {{.text = "true or false", .names = {"true", "false"}}, exactly<bool>, itself<bool>};
}

Codec<double> number(double min, double max, Unit unit) {
  return {between("a number", min, max, unit), [=](const Value& value) { return number_in(value, min, max); },
          itself<double>};
}

Codec<int> whole(int min, int max, Unit unit) {
  return {between("a whole number", min, max, unit),
          [=](const Value& value) { return whole_in(value, min, max); }, itself<int>};
}

Codec<std::uint64_t> seed() {
  return {{fmt::format("a whole number from 0 to {}", std::numeric_limits<std::int64_t>::max())},
          [](const Value& value) -> std::optional<std::uint64_t> {
            if (const auto* exact = value.as<std::int64_t>(); exact && *exact >= 0) return *exact;
            return whole_in(value, 0, std::numeric_limits<int>::max());
          },
          [](std::uint64_t seed) { return Value(static_cast<std::int64_t>(seed)); }};
}

Codec<std::string> text() {
  static constexpr long most_letters = 100'000;
  return {{"text in quotes"},
          [](const Value& value) {
            const std::optional<std::string> text = exactly<std::string>(value);
            if (const long letters = text ? g_utf8_strlen(text->c_str(), -1) : 0; letters > most_letters)
              refuse(fmt::format("{}a text of {} letters is past the limit of {}", value.origin.prefix(),
                                 letters, most_letters));
            return text;
          },
          itself<std::string>};
}

Codec<Colour> colour() {
  return {{.text = "a colour: \"#rrggbb\", or a CSS name such as black or steelblue",
           .names = {"white", "grey", "black"}},
          [](const Value& value) { return parse_colour(exactly<std::string>(value).value_or("")); },
          [](Colour colour) { return Value(to_hex(colour)); }};
}

Codec<std::filesystem::path> path() {
  using std::filesystem::path;
  return {{"a file's path"},
          [](const Value& value) -> std::optional<path> {
            if (const Value* escaped = value.find("escaped"); escaped && escaped->as<std::string>()) {
              const std::unique_ptr<char, decltype(&g_free)> name(
                  g_uri_unescape_string(escaped->as<std::string>()->c_str(), nullptr), g_free);
              return name ? admitted_path(value.origin, name.get()) : std::nullopt;
            }
            const auto* text = value.as<std::string>();
            if (!text || text->empty()) return exactly<path>(value);
            return is_held_name(*text) ? path(*text) : admitted_path(value.origin, *text);
          },
          [](const path& file) { return is_held_name(file) ? Value(file.string()) : Value(file); }};
}

Codec<Size> size(int min_side, int max_side, Unit unit) {
  return {between("N or \"WxH\", each", min_side, max_side, unit),
          [=](const Value& value) -> std::optional<Size> {
            if (const auto side = whole_in(value, min_side, max_side)) return Size{*side, *side};
            const auto size = parse_size(exactly<std::string>(value).value_or("?"));
            const auto fits = [=](int side) { return side >= min_side && side <= max_side; };
            return size && fits(size->width) && fits(size->height) ? size : std::nullopt;
          },
          [](Size size) {
            return size.width == size.height ? Value(size.width)
                                             : Value(fmt::format("{}x{}", size.width, size.height));
          }};
}

Codec<std::array<double, 3>> position(double max_magnitude) {
  return converted<std::array<double, 3>>(
      between("[x, y, z], each", -max_magnitude, max_magnitude, Unit::none),
      list(number(-max_magnitude, max_magnitude), 3, 3),
      [](const std::vector<double>& at) {
        return std::array{at[0], at[1], at[2]};
      },
      [](const std::array<double, 3>& at) { return std::vector(at.begin(), at.end()); });
}

Codec<int> name_index(std::vector<std::string> names) {
  Codec<int> codec{{.text = list_alternatives(names), .names = names}};
  codec.decode = [names](const Value& value) -> std::optional<int> {
    const auto found = std::ranges::find(names, exactly<std::string>(value).value_or(""));
    return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
  };
  codec.encode = [all = std::move(names)](int index) { return Value(all.at(index)); };
  return codec;
}

}  // namespace takes
}  // namespace scarp
