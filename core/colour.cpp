#include "scarp/core/colour.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace scarp {

std::optional<Colour> parse_colour(std::string_view text) {
  if (text == "white") return rgb(0xffffff);
  if (text == "grey") return rgb(0x808080);
  if (text == "black") return rgb(0x000000);
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
  std::string digits;
  for (const char digit : text.substr(1)) digits.append(text.size() == 4 ? 2 : 1, digit);
  std::uint32_t code = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, code, 16).ptr != end) return std::nullopt;
  return rgb(code);
}

std::string to_hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

float srgb_to_linear(float encoded) {
  return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float linear) {
  return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

}  // namespace scarp
