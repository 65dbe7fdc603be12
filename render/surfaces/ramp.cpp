#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr int max_stops = 256;

Ramp ramp_of(const char* name, std::initializer_list<std::uint32_t> codes) {
  Ramp ramp{name};
  for (const std::uint32_t code : codes) ramp.colours.push_back(rgb(code));
  return ramp;
}

/// The first four are at equal steps of Oklab lightness.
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
      ramp_of("grey", {0x000000, 0xffffff}),
      // At even steps along the ramps of Smith and van der Walt, and of Nuñez, Anderton and Renslow.
      ramp_of("viridis",
              {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}),
      ramp_of("magma",
              {0x000004, 0x1c1044, 0x4f127b, 0x812581, 0xb5367a, 0xe55064, 0xfb8761, 0xfec287, 0xfcfdbf}),
      ramp_of("inferno",
              {0x000004, 0x1f0c48, 0x550f6d, 0x88226a, 0xba3655, 0xe35933, 0xf98e09, 0xf9cb35, 0xfcffa4}),
      ramp_of("plasma",
              {0x0d0887, 0x4c02a1, 0x7e03a8, 0xaa2395, 0xcc4778, 0xe66c5c, 0xf89540, 0xfdc527, 0xf0f921}),
      ramp_of("cividis",
              {0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78, 0x9b9476, 0xbcae6c, 0xdec958, 0xfee838}),
      // Diverging, after Brewer and Moreland; and Bechtold's cycle, for bearings.
      ramp_of("RdBu", {0x67001f, 0xb2182b, 0xd6604d, 0xf4a582, 0xfddbc7, 0xf7f7f7, 0xd1e5f0, 0x92c5de,
                       0x4393c3, 0x2166ac, 0x053061}),
      ramp_of("BrBG", {0x543005, 0x8c510a, 0xbf812d, 0xdfc27d, 0xf6e8c3, 0xf5f5f5, 0xc7eae5, 0x80cdc1,
                       0x35978f, 0x01665e, 0x003c30}),
      ramp_of("coolwarm",
              {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf4987a, 0xdd5f4b, 0xb40426}),
      ramp_of("twilight",
              {0xe2d9e2, 0x95b5c7, 0x6276ba, 0x592a8f, 0x2f1436, 0x741e4f, 0xb25652, 0xcca389, 0xe2d9e2})};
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
              own.colours.push_back(decode_or_refuse("a colour of a ramp", stop, takes::colour()));
            }
            return own;
          },
          [](const Ramp& ramp) {
            Value::Array stops;
            for (const Colour colour : ramp.colours) stops.emplace_back(to_hex(colour));
            return ramp.name.empty() ? Value(std::move(stops)) : Value(ramp.name);
          }};
}

bool is_diverging(const Ramp& ramp) {
  const auto lightness = [&](std::size_t stop) { return luminance(linear(ramp.colours[stop])); };
  return lightness(ramp.colours.size() / 2) > std::max(lightness(0), lightness(ramp.colours.size() - 1));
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
