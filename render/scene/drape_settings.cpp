#include <fmt/core.h>

#include <charconv>

#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr int max_classes = 32;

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

void DrapeSettings::declare(Parameters& p) {
  p.add("file", source.file, takes::path(),
        "A picture or a raster to lay on the ground, reprojected from its own coordinate system. With no "
        "place of "
        "its own, it covers the terrain.");
  p.add("array", source.array, array_codec("drape"), "Values or a picture in memory, instead of a file.");
  p.add("layer", source.layer, layer_codec(), "A quantity derived from the terrain, instead of a file.");
  p.add("band", source.band, band_codec(), "One band or variable of the file, to colour by the ramp.");
  p.add("ramp", source.ramp, ramp_codec(), "The colours of one band. Unset, they suit what it holds.");
  p.add("reversed", source.reversed, takes::on_off(), "Runs the ramp from its other end.");
  p.add("range", source.range, interval_codec(),
        "The values at the ramp's ends, or at a picture's black and white. A diverging ramp keeps its middle "
        "at 0. Unset, a .cpt file's own values, or round numbers that hold the data.");
  p.add("logarithmic", source.logarithmic, takes::on_off(),
        "Spaces the ramp by ratios. Unset, only drainage is.");
  p.add("classes", source.classes, classes_codec(), "Cuts the ramp into steps.");
  p.add("categories", source.categories, categories_codec(),
        "Gives each of these values a colour, and others none.");
  p.add("opacity", opacity, takes::number(0, 1), "Below 1, the style shows through.");
  p.add("title", source.title, label_codec(), "On its colour bar. Unset, the layer's or the band's name.");
  p.add("unit", source.unit, label_codec(), "On its colour bar. Unset, the layer's or the band's own.");
}

void ContourSettings::declare(Parameters& p) {
  constexpr int most_levels = 100;
  p.add("file", source.file, takes::path(), "A raster, placed as a drape is. Unset, the terrain's heights.");
  p.add("array", source.array, array_codec("contours"), "Values in memory, instead of a file.");
  p.add("layer", source.layer, layer_codec(), "A quantity derived from the terrain, instead of a file.");
  p.add("band", source.band, band_codec(), "One band or variable of the file.");
  p.add("levels", levels,
        takes::list(takes::any_number(), 1, most_levels,
                    {fmt::format("a list of 1 to {} numbers", most_levels)}),
        "The values to draw lines at.");
  p.add("interval", interval, takes::number(1e-30, 1e30),
        "Draws lines this far apart instead, with every fifth heavier. With neither, there are about ten.");
  p.add("colour", colour, takes::colour(),
        "Of its lines and labels. Unset, brown for land, navy for sea floor and black for any other raster.");
  p.add("width", width, takes::number(0.05, 20), "In points at the printed size. Unset, a fine line.");
  p.add("dashed", dashed, takes::on_off(), "Dashes its lines.");
  p.add("labels", labels, takes::on_off(), "Writes their values along them.");
  p.add("title", source.title, label_codec(),
        "In the note below the picture. Unset, the layer's or the band's name.");
  p.add("unit", source.unit, label_codec(), "In that note. Unset, the data's own.");
}

}  // namespace scarp
