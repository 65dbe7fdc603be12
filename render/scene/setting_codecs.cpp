#include "scarp/render/scene/setting_codecs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "scarp/core/limits.hpp"
#include "scarp/core/text_fields.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/marks/callouts.hpp"
#include "scarp/render/maths/projection.hpp"

namespace scarp {
namespace {

constexpr std::size_t most_cover_layers = 32;

constexpr std::array<std::string_view, 4> length_suffixes = {"", "mm", "cm", "in"};

std::optional<PictureSize> parse_physical_size(std::string text) {
  std::erase(text, ' ');
  if (const std::size_t times = text.find("×"); times != std::string::npos) text.replace(times, 2, "x");
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const LengthUnit unit : {LengthUnit::millimetres, LengthUnit::centimetres, LengthUnit::inches}) {
    const std::string_view suffix = length_suffixes[static_cast<int>(unit)];
    PictureSize size{.unit = unit};
    const char* end = text.data() + text.size();
    std::string_view rest(std::from_chars(text.data(), end, size.width).ptr, end);
    const auto is_length = [](double side) { return side > 0 && std::isfinite(side); };
    if (rest == suffix && is_length(size.width)) return size;  // The view gives the height.
    if (rest.starts_with(suffix)) rest.remove_prefix(suffix.size());
    if (!rest.starts_with('x')) continue;
    rest = {std::from_chars(rest.data() + 1, end, size.height).ptr, end};
    if (rest == suffix && is_length(size.width) && is_length(size.height)) return size;
  }
  return std::nullopt;
}

}  // namespace

Codec<std::string> projection_codec() {
  std::vector<std::string> names = projection_names();
  names.insert(names.begin(), ViewSettings().projection);
  return {{.text = list_alternatives(names) + "; or an EPSG code or a PROJ string", .names = names},
          [names](const Value& value) -> std::optional<std::string> {
            const auto* text = value.as<std::string>();
            if (!text) return std::nullopt;
            if (std::ranges::find(names, *text) != names.end()) return *text;
            if (text->find_first_of("=:[") == std::string::npos) return std::nullopt;
            if (const auto fault = projection_fault(*text)) {
              refuse(value.origin.prefix() + "view.projection = " + to_inline_toml(value) + ": " + *fault);
            }
            return *text;
          },
          takes::text().encode};
}

Codec<PictureSize> picture_size_codec() {
  const Codec<Size> pixels = takes::size(1, max_image_side, Unit::pixels);
  return {{pixels.allowed.text + "; or a printed size such as \"85x60mm\", or its width alone (also cm, in)"},
          [pixels](const Value& value) -> std::optional<PictureSize> {
            if (const auto size = pixels.decode(value))
              return PictureSize{1. * size->width, 1. * size->height};
            return value.as<std::string>() ? parse_physical_size(*value.as<std::string>()) : std::nullopt;
          },
          [](const PictureSize& size) {
            return Value(to_inline_toml(size.width) + "x" + to_inline_toml(size.height) +
                         std::string(length_suffixes[static_cast<int>(size.unit)]));
          }};
}

Codec<Background> background_codec() {
  const Codec<Colour> colour = takes::colour();
  return {{.text = "sky, transparent or " + colour.allowed.text,
           .names = {"sky", "transparent", "white", "grey", "black"}},
          [colour](const Value& value) -> std::optional<Background> {
            if (value == Value("sky")) return Background{Background::Kind::sky};
            if (value == Value("transparent")) return Background{Background::Kind::transparent};
            if (const auto plain = colour.decode(value)) return Background{Background::Kind::colour, *plain};
            return std::nullopt;
          },
          [colour](const Background& background) {
            if (background.kind == Background::Kind::colour) return colour.encode(background.colour);
            return Value(background.kind == Background::Kind::sky ? "sky" : "transparent");
          }};
}

Codec<Aovs> layers_codec() {
  static constexpr std::array members = {&Aovs::depth, &Aovs::normal, &Aovs::albedo};
  const Codec<int> layer = takes::name_index({"depth", "normal", "albedo"});
  return {{.text = "a list of any of " + layer.allowed.text, .names = layer.allowed.names},
          [layer](const Value& value) -> std::optional<Aovs> {
            // `--set image.layers=depth,normal` arrives as one string.
            std::string text = value.as<std::string>() ? *value.as<std::string>() : "";
            std::erase_if(text, [](char letter) { return letter == '[' || letter == ']'; });
            Value::Array words;
            for (const std::string_view word : split_fields(text, ',')) words.emplace_back(std::string(word));
            const auto chosen = takes::list(layer, 0).decode(value.as<std::string>() ? words : value);
            Aovs layers;
            for (const int index : chosen.value_or(std::vector<int>())) layers.*members.at(index) = true;
            return chosen ? std::optional(layers) : std::nullopt;
          },
          [layer](const Aovs& layers) {
            Value::Array names;
            for (int index = 0; index < std::ssize(members); ++index) {
              if (layers.*members.at(index)) names.push_back(layer.encode(index));
            }
            return Value(std::move(names));
          }};
}

Codec<CameraPose> pose_codec() {
  const auto point = takes::position(1e30);
  return {{"{ position = [x, y, z], look_at = [x, y, z] }"},
          [point](const Value& value) -> std::optional<CameraPose> {
            const auto part = [&](const char* key) {
              return value.find(key) ? point.decode(*value.find(key)) : std::nullopt;
            };
            if (!part("position") || !part("look_at")) return std::nullopt;
            return CameraPose{*part("position"), *part("look_at")};
          },
          [point](const CameraPose& pose) {
            return Value(Value::Table{{"position", point.encode(pose.position)},
                                      {"look_at", point.encode(pose.look_at)}});
          }};
}

Codec<Interval> interval_within(double least, double most) {
  return takes::rising_pair<Interval>({fmt::format("[low, high], each from {} to {}", least, most)},
                                      takes::number(least, most));
}

Codec<std::vector<CoverLayer>> cover_layers_codec() {
  return {{fmt::format("a list of 1 to {} tables, each headed [[surface.layer]]", most_cover_layers)},
          [](const Value& value) -> std::optional<std::vector<CoverLayer>> {
            const auto* entries = value.as<Value::Array>();
            if (!entries || entries->empty() || entries->size() > most_cover_layers) return std::nullopt;
            std::vector<CoverLayer> layers;
            for (const Value& entry : *entries) {
              const std::string name = fmt::format("surface.layer.{}", layers.size() + 1);
              parameters_of(layers.emplace_back()).read(entry, name);
              if (!entry.find("colour"))
                refuse(fmt::format("{}{} needs `colour`", entry.origin.prefix(), name));
            }
            return layers;
          },
          [](std::vector<CoverLayer> layers) {
            Value::Array entries;
            for (CoverLayer& layer : layers) entries.push_back(parameters_of(layer).write());
            return Value(std::move(entries));
          }};
}

Codec<Look> look_codec() {
  return takes::choice<Look>({"classic", "alpine", "desert", "tropical", "arctic", "airless", "martian"});
}

Codec<std::string> label_codec() {
  const auto starts_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return takes::only({fmt::format("text in quotes, of at most {} letters", max_label_letters)}, takes::text(),
                     [=](const std::string& text) {
                       return std::ranges::count_if(text, starts_letter) <= max_label_letters;
                     });
}

Codec<int> bits_codec() {
  return takes::only({"8 or 16"}, takes::whole(8, 16), [](int bits) { return bits == 8 || bits == 16; });
}

}  // namespace scarp
