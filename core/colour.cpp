#include "scarp/core/colour.hpp"

#include <fmt/core.h>
#include <pango/pango.h>

#include <cmath>

namespace scarp {

std::optional<Colour> parse_colour(std::string_view text) {
  // Pango takes 9 and 12 digits too, which are likelier to be slips.
  if (text.starts_with('#') && text.size() != 4 && text.size() != 7) return std::nullopt;
  PangoColor deep{};
  if (pango_color_parse(&deep, std::string(text).c_str()) == 0) return std::nullopt;
  return rgb((deep.red >> 8) << 16 | (deep.green >> 8) << 8 | deep.blue >> 8);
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
