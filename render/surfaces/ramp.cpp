#include "scarp/render/surfaces/ramp.hpp"

#include "scarp/core/files.hpp"
#include "scarp/core/settings/combinators.hpp"

namespace scarp {
namespace {

constexpr int max_stops = 256;

Ramp ramp_of(const char* name, std::initializer_list<std::uint32_t> codes) {
  Ramp ramp{name};
  for (const std::uint32_t code : codes) ramp.colours.push_back(rgb(code));
  return ramp;
}

Ramp diverging(Ramp ramp) {
  ramp.hinge = Ramp::Hinge::soft;
  return ramp;
}

/// Half its colours lie on each side of 0.
Ramp in_two_halves(Ramp ramp) {
  const int half = static_cast<int>(ramp.colours.size()) / 2;
  for (int stop = 0; stop < 2 * half; ++stop)
    ramp.places.push_back(stop < half ? stop + 1 - half : stop - half);
  ramp.hinge = Ramp::Hinge::hard;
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
      diverging(ramp_of("RdBu", {0x67001f, 0xb2182b, 0xd6604d, 0xf4a582, 0xfddbc7, 0xf7f7f7, 0xd1e5f0,
                                 0x92c5de, 0x4393c3, 0x2166ac, 0x053061})),
      diverging(ramp_of("BrBG", {0x543005, 0x8c510a, 0xbf812d, 0xdfc27d, 0xf6e8c3, 0xf5f5f5, 0xc7eae5,
                                 0x80cdc1, 0x35978f, 0x01665e, 0x003c30})),
      diverging(ramp_of("coolwarm", {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf4987a,
                                     0xdd5f4b, 0xb40426})),
      ramp_of("twilight",
              {0xe2d9e2, 0x95b5c7, 0x6276ba, 0x592a8f, 0x2f1436, 0x741e4f, 0xb25652, 0xcca389, 0xe2d9e2}),
      // At even steps along Scientific Colour Maps, © Fabio Crameri, under the MIT licence: see LICENSE.
      ramp_of("batlow",
              {0x011959, 0x08255b, 0x0d315d, 0x0f3b5f, 0x114360, 0x134b61, 0x165262, 0x1b5962, 0x226061,
               0x2a655e, 0x356a59, 0x406f54, 0x4d734d, 0x597646, 0x667a3f, 0x737e38, 0x818232, 0x90862d,
               0xa08a2b, 0xb08d2e, 0xbf9035, 0xce923f, 0xdb954c, 0xe8985b, 0xf29d6c, 0xf8a27e, 0xfca891,
               0xfdaea3, 0xfdb4b4, 0xfdbac5, 0xfcc0d6, 0xfbc6e8, 0xfaccfa}),
      diverging(ramp_of(
          "vik", {0x001261, 0x021f69, 0x022b71, 0x023779, 0x034481, 0x045089, 0x0c5e92, 0x1b6d9b, 0x2f7ca6,
                  0x478db1, 0x609dbc, 0x79adc7, 0x92bdd2, 0xacccdc, 0xc5dbe5, 0xdce5e9, 0xece5e1, 0xeedacf,
                  0xe9cbb9, 0xe2bba4, 0xdcab8f, 0xd59c7b, 0xcf8e68, 0xc97f55, 0xc37243, 0xbc6331, 0xb3531f,
                  0xa5400e, 0x932e06, 0x832106, 0x741506, 0x660a07, 0x590008})),
      diverging(ramp_of(
          "roma", {0x7e1700, 0x862c06, 0x8e3c0c, 0x964b12, 0x9d5818, 0xa3651e, 0xa97223, 0xaf7e2a, 0xb68c32,
                   0xbd9a3c, 0xc4aa4a, 0xcaba5c, 0xd0c971, 0xd2d789, 0xd1e19f, 0xcbe8b3, 0xc1eac2, 0xb2e9cd,
                   0xa1e4d4, 0x8ddcd7, 0x78d2d7, 0x64c5d4, 0x52b8d0, 0x44aacc, 0x399dc6, 0x3190c1, 0x2b83bc,
                   0x2677b7, 0x226ab1, 0x1e5dab, 0x184fa5, 0x11409f, 0x033198})),
      in_two_halves(ramp_of(
          "oleron", {0x1a2659, 0x263265, 0x323e72, 0x3f4b7e, 0x4c588b, 0x596599, 0x6673a6, 0x7481b4, 0x838fc2,
                     0x919ed1, 0xa0acdf, 0xaebbeb, 0xbbc7f3, 0xc6d3f7, 0xd0ddfa, 0xdbe8fc, 0xe6f2ff, 0x1a4c00,
                     0x2e5200, 0x405700, 0x515d02, 0x62640a, 0x756e1a, 0x87792b, 0x98843d, 0xa98f4f, 0xbb9c61,
                     0xcdaa74, 0xdeb987, 0xecc89b, 0xf4d6ae, 0xf8e3c0, 0xfaefd3, 0xfdfde6}))};
  return ramps;
}

Codec<int> ramp_index() {
  std::vector<std::string> names;
  for (const Ramp& ramp : built_in_ramps()) names.push_back(ramp.name);
  return takes::name_index(std::move(names));
}

constexpr std::string_view reversal = "_r";

/// A list of colours that says how it is meant, as a Matplotlib colormap does.
struct DescribedList {
  std::vector<Colour> colours;
  bool is_stepped = false;
  std::optional<bool> diverges;
  std::optional<Colour> below;
  std::optional<Colour> above;

  void declare(Parameters& p) {
    p.add("colours", colours, takes::list(takes::colour(), 2, max_stops), "");
    p.add("stepped", is_stepped, takes::on_off(), "");
    p.add("diverging", diverges, takes::on_off(), "");
    p.add("below", below, takes::colour(), "");
    p.add("above", above, takes::colour(), "");
  }
};

Ramp decode_described(const Value& table) {
  DescribedList list;
  parameters_of(list).read(table, "ramp");
  Ramp ramp{.below = list.below, .above = list.above};
  if (list.diverges.value_or(is_diverging({.colours = list.colours}))) ramp.hinge = Ramp::Hinge::soft;
  for (double place = (1 - static_cast<double>(list.colours.size())) / 2;
       const Colour colour : list.colours) {
    ramp.colours.insert(ramp.colours.end(), list.is_stepped ? 2 : 1, colour);
    if (list.is_stepped) ramp.places.insert(ramp.places.end(), {place - 0.5, place + 0.5});
    // With neither places nor a hinge, it would be a bare list.
    if (!list.is_stepped && ramp.hinge == Ramp::Hinge::none) ramp.places.push_back(place);
    ++place;
  }
  return ramp;
}

Value encode_described(const Ramp& ramp) {
  DescribedList list{.is_stepped = std::ranges::adjacent_find(ramp.places) != ramp.places.end(),
                     .diverges = is_diverging(ramp),
                     .below = ramp.below,
                     .above = ramp.above};
  for (std::size_t i = 0; i < ramp.colours.size(); i += list.is_stepped ? 2 : 1)
    list.colours.push_back(ramp.colours[i]);
  return parameters_of(list).write();
}

bool is_bare_list(const Ramp& ramp) {
  return ramp.name.empty() && ramp.places.empty() && ramp.hinge == Ramp::Hinge::none;
}

std::optional<Ramp> decode_ramp(const Value& value) {
  if (value.find("colours")) return decode_described(value);
  if (const auto* name = value.as<std::string>(); name && name->ends_with(reversal)) {
    Value forward(name->substr(0, name->size() - reversal.size()));
    forward.origin = value.origin;
    const std::optional<Ramp> ramp = name->ends_with("_r_r") ? std::nullopt : decode_ramp(forward);
    return ramp ? std::optional(reversed(*ramp)) : std::nullopt;
  }
  if (const auto index = ramp_index().decode(value)) return built_in_ramps()[*index];
  // A recipe holds a path apart from any other text, so it has this form for "mine.cpt_r".
  const Value* turned = value.find("reversed");
  if (const auto file = takes::path().decode(turned ? *turned : value); file && extension_of(*file) == ".cpt")
    return turned ? reversed(read_cpt(*file)) : read_cpt(*file);
  const auto* stops = value.as<Value::Array>();
  if (!stops || stops->size() < 2 || stops->size() > max_stops) return std::nullopt;
  Ramp own;
  for (const Value& stop : *stops)
    own.colours.push_back(decode_or_refuse("a colour of a ramp", stop, takes::colour()));
  return own;
}

Value encode_ramp(const Ramp& ramp) {
  if (!ramp.file.empty())
    return ramp.is_reversed ? Value(Value::Table{{"reversed", ramp.file}}) : Value(ramp.file);
  if (!ramp.name.empty()) return ramp.name + std::string(ramp.is_reversed ? reversal : "");
  if (!is_bare_list(ramp)) return encode_described(ramp);
  Value::Array stops;
  for (const Colour colour : ramp.colours) stops.emplace_back(to_hex(colour));
  return stops;
}

}  // namespace

Ramp named_ramp(std::string_view name) {
  return built_in_ramps()[decode_or_refuse("ramp", std::string(name), ramp_index())];
}

Codec<Ramp> ramp_codec() {
  Allowed allowed = ramp_index().allowed;
  allowed.text += fmt::format(
      "; or a .cpt file; any of those with _r after it, to reverse it; or a list of 2 to {} "
      R"(colours, as in ["#234", "gold"])",
      max_stops);
  return {allowed, decode_ramp, encode_ramp};
}

Ramp reversed(Ramp ramp) {
  ramp.is_reversed = !ramp.is_reversed;
  std::ranges::reverse(ramp.colours);
  std::swap(ramp.below, ramp.above);
  if (ramp.hinge != Ramp::Hinge::none && !ramp.places.empty()) {
    // Each side takes the other's colours, however many those are.
    const double low = ramp.places.front();
    const double high = ramp.places.back();
    for (double& place : ramp.places) place = place < 0 ? place / low * high : place / high * low;
    std::ranges::reverse(ramp.places);
  }
  return ramp;
}

bool is_diverging(const Ramp& ramp) {
  if (!is_bare_list(ramp)) return ramp.hinge == Ramp::Hinge::soft;
  const auto lightness = [&](std::size_t stop) { return luminance(linear(ramp.colours[stop])); };
  return lightness(ramp.colours.size() / 2) > std::max(lightness(0), lightness(ramp.colours.size() - 1));
}

RampTable::RampTable(const Ramp& ramp) {
  constexpr int least_steps = 1024;
  constexpr int least_between_stops = 32;
  for (const double place : ramp.places)
    places_.push_back((place - ramp.places.front()) / (ramp.places.back() - ramp.places.front()));
  const int last = static_cast<int>(ramp.colours.size()) - 1;
  const int between = std::max(least_steps / last, least_between_stops);
  const auto encoded = [&](int stop) {
    const Colour colour = ramp.colours[stop];
    return Rgb(colour.red, colour.green, colour.blue) / 255;
  };
  for (int step = 0; step <= last * between; ++step) {
    const int below = std::min(step / between, last - 1);
    const Rgb mixed = blend(encoded(below), encoded(below + 1),
                            static_cast<float>(step - below * between) / static_cast<float>(between));
    colours_.emplace_back(srgb_to_linear(mixed.x), srgb_to_linear(mixed.y), srgb_to_linear(mixed.z));
  }
}

double RampTable::evened(double share) const {
  constexpr double rounding = 1e-12;  // A value that is at a step must not fall short of it.
  if (!(share > 0 && share + rounding < 1)) return share > 0 ? 1 : 0;
  const auto next = std::ranges::upper_bound(places_, share + rounding);
  const double within = std::max((share - next[-1]) / (*next - next[-1]), 0.0);
  return (static_cast<double>(next - places_.begin() - 1) + within) / static_cast<double>(places_.size() - 1);
}

}  // namespace scarp
