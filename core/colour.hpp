#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace scarp {

/// An 8-bit sRGB colour, as people write one.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

/// The colour 0xRRGGBB.
constexpr Colour rgb(std::uint32_t code) {
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
          static_cast<std::uint8_t>(code)};
}

/// Reads "#rrggbb", "#rgb", or a name from CSS or X11. Where those differ, it is CSS's.
std::optional<Colour> parse_colour(std::string_view text);

/// "#rrggbb".
std::string to_hex(Colour colour);

/// The sRGB transfer function and its inverse, on 0…1.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

}  // namespace scarp
