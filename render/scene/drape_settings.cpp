#include <fmt/core.h>

#include <charconv>

#include "scarp/gen/layers.hpp"
#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr int max_classes = 32;

Codec<DrapeClasses> classes_codec() {
  return {{fmt::format("a count from 2 to {}, or a rising list of their limits", max_classes)},
          [](const Value& value) -> std::optional<DrapeClasses> {
            if (const auto count = takes::whole(2, max_classes).decode(value)) return *count;
            const auto limits = takes::list(takes::any_number(), 3, max_classes + 1).decode(value);
            if (!limits || std::ranges::adjacent_find(*limits, std::greater_equal()) != limits->end())
              return std::nullopt;
            return *limits;
          },
          [](const DrapeClasses& classes) {
            const auto* limits = std::get_if<std::vector<double>>(&classes);
            return limits ? Value(Value::Array(limits->begin(), limits->end()))
                          : Value(std::get<int>(classes));
          }};
}

Codec<DrapeCategories> categories_codec() {
  return {{fmt::format(R"(up to {} whole values and their names, as in {{ 1 = "Forest", 2 = "Ice" }})",
                       max_classes)},
          [](const Value& value) -> std::optional<DrapeCategories> {
            const auto* table = value.as<Value::Table>();
            if (!table || table->empty() || table->size() > max_classes) return std::nullopt;
            DrapeCategories names;
            for (const auto& [key, name] : *table) {
              int code = 0;
              const auto [end, fault] = std::from_chars(key.data(), key.data() + key.size(), code);
              if (fault != std::errc() || *end != '\0' || !name.as<std::string>()) return std::nullopt;
              names[code] = *name.as<std::string>();
            }
            return names;
          },
          [](const DrapeCategories& names) {
            Value::Table table;
            for (const auto& [code, name] : names) table.push_back({std::to_string(code), name});
            return Value(table);
          }};
}

Codec<std::string> layer_codec() {
  const Codec<int> index = takes::name_index(derived_layer_names());
  return takes::only(index.allowed, takes::text(), index.decode);
}

}  // namespace

void DrapeSettings::declare(Parameters& p) {
  p.add("file", source.file, takes::path(),
        "A picture or a raster to lay on the ground, reprojected from its own coordinate system. With no "
        "place of "
        "its own, it covers the terrain.");
  p.add("array", source.array, array_codec("drape"), "Values or a picture in memory, instead of a file.");
  p.add("layer", source.layer, layer_codec(), "A quantity derived from the terrain, instead of a file.");
  p.add("band", source.band, takes::whole(1, 65535), "One band of the file, to colour by the ramp.");
  p.add("ramp", source.ramp, ramp_codec(), "The colours of one band. Unset, they suit what it holds.");
  p.add("reversed", source.reversed, takes::on_off(), "Runs the ramp from its other end.");
  p.add("range", source.range, interval_codec(),
        "The values at the ramp's ends, or at a picture's black and white. Unset, round numbers that hold "
        "the data, "
        "equally far from 0 for a diverging ramp.");
  p.add("logarithmic", source.logarithmic, takes::on_off(),
        "Spaces the ramp by ratios. Unset, only drainage is.");
  p.add("classes", source.classes, classes_codec(), "Cuts the ramp into steps.");
  p.add("categories", source.categories, categories_codec(),
        "Gives each of these values a colour, and others none.");
  p.add("opacity", opacity, takes::number(0, 1), "Below 1, the style shows through.");
  p.add("title", source.title, label_codec(), "On its colour bar. Unset, the layer's or the band's name.");
  p.add("unit", source.unit, label_codec(), "On its colour bar. Unset, the layer's or the band's own.");
}

}  // namespace scarp
