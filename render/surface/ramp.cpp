#include "scarp/render/surface/ramp.hpp"

namespace scarp {
namespace {

constexpr int max_stops = 256;

Ramp ramp_of(const char* name, std::initializer_list<std::uint32_t> codes) {
  Ramp ramp{name};
  for (const std::uint32_t code : codes) ramp.colours.push_back(rgb(code));
  return ramp;
}

/// Stops at equal steps of Oklab lightness.
const std::vector<Ramp>& built_in_ramps() {
  static const std::vector<Ramp> ramps = {
      ramp_of("atlas",
              {0x347158, 0x4b8357, 0x709154, 0x9b9c54, 0xc0a760, 0xdcb47d, 0xebc7a6, 0xf1dece, 0xf6f5f2}),
      ramp_of("indigo",
              {0x2e1a54, 0x34317a, 0x2d528f, 0x277395, 0x2d9199, 0x3db096, 0x6bcc83, 0xb6df61, 0xfcec5e}),
      ramp_of("dusk",
              {0x09214f, 0x1d3864, 0x3c5070, 0x5d6778, 0x7f7f7c, 0xa29879, 0xc3b172, 0xe4cc6c, 0xffea6e}),
      ramp_of("ember",
              {0x16112b, 0x3a1857, 0x68216d, 0x9c2c6c, 0xca4459, 0xeb6a41, 0xfa9947, 0xfcca72, 0xfcf4be}),
      ramp_of("grey", {0x000000, 0xffffff})};
  return ramps;
}

Codec<int> ramp_index() {
  std::vector<std::string> names;
  for (const Ramp& ramp : built_in_ramps()) names.push_back(ramp.name);
  return takes::name_index(std::move(names));
}

}  // namespace

Ramp named_ramp(std::string_view name) {
  return built_in_ramps()[decode_or_refuse("ramp", std::string(name), ramp_index())];
}

Codec<Ramp> ramp_codec() {
  Allowed allowed = ramp_index().allowed;
  allowed.text += "; or a list of 2 to " + std::to_string(max_stops) + R"( colours, as in ["#234", "#fed"])";
  return {allowed,
          [](const Value& value) -> std::optional<Ramp> {
            if (const auto index = ramp_index().decode(value)) return built_in_ramps()[*index];
            const auto* stops = value.as<Value::Array>();
            if (!stops || stops->size() < 2 || stops->size() > max_stops) return std::nullopt;
            Ramp own;
            for (const Value& stop : *stops) {
              own.colours.push_back(decode_or_refuse("a colour of surface.ramp", stop, takes::colour()));
            }
            return own;
          },
          [](const Ramp& ramp) {
            Value::Array stops;
            for (const Colour colour : ramp.colours) stops.emplace_back(to_hex(colour));
            return ramp.name.empty() ? Value(std::move(stops)) : Value(ramp.name);
          }};
}

RampTable::RampTable(const Ramp& ramp) {
  const int last = static_cast<int>(ramp.colours.size()) - 1;
  const auto encoded = [&](int stop) {
    const Colour colour = ramp.colours[stop];
    return Rgb(colour.red, colour.green, colour.blue) / 255;
  };
  for (int step = 0; step <= steps; ++step) {
    const float place = static_cast<float>(step * last) / steps;
    const int below = std::min(static_cast<int>(place), last - 1);
    const Rgb mixed = blend(encoded(below), encoded(below + 1), place - static_cast<float>(below));
    colours_.emplace_back(srgb_to_linear(mixed.x), srgb_to_linear(mixed.y), srgb_to_linear(mixed.z));
  }
}

}  // namespace scarp
