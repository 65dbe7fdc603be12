#include <fmt/core.h>

#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr double widest_line = 20;  // Points.
constexpr double widest_symbol = 200;

Codec<Symbol> symbol_codec() {
  return takes::choice<Symbol>(
      {"circle", "triangle", "square", "diamond", "inverted-triangle", "star", "hexagon", "plus", "cross"});
}

/// A table with a `field`, whose other keys start as they are in `usual`.
template <class Field>
Codec<Field> field_codec(const std::string& key, Field usual = {}) {
  std::vector<std::string> names;
  for (const ParameterInfo& info : parameters_of(usual).describe()) names.push_back(info.name);
  names.erase(names.begin());
  return {{"a table with a field, and any of " + list_alternatives(names)},
          [key, usual](const Value& value) -> std::optional<Field> {
            if (!value.as<Value::Table>()) return std::nullopt;
            Field field = usual;
            parameters_of(field).read(value, "overlay." + key);
            if (field.field.empty())
              refuse(fmt::format("{}overlay.{} needs `field`", value.origin.prefix(), key));
            return field;
          },
          [](Field field) { return parameters_of(field).write(); }};
}

template <class Plain, class Field>
Codec<std::variant<Plain, Field>> plain_or(const Codec<Plain>& plain, const Codec<Field>& field) {
  using Either = std::variant<Plain, Field>;
  return {{.text = plain.allowed.text + "; or " + field.allowed.text, .names = plain.allowed.names},
          [=](const Value& value) -> std::optional<Either> {
            if (const std::optional<Field> table = field.decode(value)) return *table;
            if (const std::optional<Plain> one = plain.decode(value)) return *one;
            return std::nullopt;
          },
          [=](const Either& either) {
            const auto* one = std::get_if<Plain>(&either);
            return one ? plain.encode(*one) : field.encode(std::get<Field>(either));
          }};
}

template <class Look>
Codec<Categories<Look>> categories_of(const Codec<Look>& look) {
  return {{fmt::format("a list of up to {} values, or a table that gives each {}", most_categories,
                       look.allowed.text)},
          [look](const Value& value) -> std::optional<Categories<Look>> {
            Categories<Look> categories;
            if (const auto* table = value.as<Value::Table>()) {
              for (const auto& [name, given] : *table)
                categories.emplace_back(name, decode_or_refuse(name, given, look));
            } else if (const auto* list = value.as<Value::Array>()) {
              for (const Value& name : *list)
                categories.emplace_back(takes::text().decode(name).value_or(to_inline_toml(name)),
                                        std::nullopt);
            }
            if (categories.empty() || categories.size() > most_categories) return std::nullopt;
            return categories;
          },
          [look](const Categories<Look>& categories) {
            Value::Table table;
            Value::Array list;
            for (const auto& [name, chosen] : categories) {
              list.emplace_back(name);
              if (chosen) table.push_back({name, look.encode(*chosen)});
            }
            return table.empty() ? Value(list) : Value(table);
          }};
}

/// One position, or a list of them.
Codec<std::vector<PagePosition>> positions_codec() {
  const Codec<PagePosition> one = position_codec();
  return takes::one_or_more({.text = one.allowed.text + "; or a list of those", .names = one.allowed.names},
                            one);
}

}  // namespace

void FieldUse::declare_use(Parameters& p) {
  p.add("field", field, takes::text(),
        "Its name. `z` is the third coordinate, unless a field has that name.");
  p.add("title", title, label_codec(), "On its bar or key. If unset, the field's name.");
  p.add("unit", unit, label_codec(), "Follows the title.");
  p.add("corner", corner, position_codec(), "Where its bar or key is. If unset, the overlay's `corner`.");
  p.add("key", key, takes::on_off(), "Whether it has a bar or key.");
}

void FieldColour::declare(Parameters& p) {
  declare_use(p);
  p.add("ramp", ramp, ramp_codec(), "As a drape's.");
  p.add("range", range, interval_codec(), "As a drape's.");
  p.add("logarithmic", logarithmic, takes::on_off(), "As a drape's.");
  p.add("classes", classes, classes_codec(), "As a drape's.");
  p.add("categories", categories, categories_of(takes::colour()), "The values to show, in order.");
}

void FieldSize::declare(Parameters& p) {
  declare_use(p);
  p.add("points", points, interval_within(0, widest_symbol), "The widths at the ends of the range.");
  p.add("range", range, interval_codec(), "If unset, that of the values on the terrain.");
  p.add("logarithmic", logarithmic, takes::on_off(), "Spaces the widths by ratios.");
}

void FieldSymbol::declare(Parameters& p) {
  declare_use(p);
  p.add("categories", categories, categories_of(symbol_codec()), "The values to show, in order.");
}

void FieldHeight::declare(Parameters& p) {
  p.add("field", field, takes::text(), "Its name, or `z` for the third coordinate.");
  p.add("scale", scale, takes::any_number(), "Turns its values into the terrain's heights.");
  p.add("stems", stems, takes::on_off(), "Joins each point to the ground above or below it.");
}

std::vector<const FieldUse*> OverlaySettings::field_uses() const {
  std::vector<const FieldUse*> uses = {std::get_if<FieldColour>(&colour), std::get_if<FieldSymbol>(&symbol),
                                       size ? std::get_if<FieldSize>(&*size) : nullptr,
                                       width ? std::get_if<FieldSize>(&*width) : nullptr};
  std::erase(uses, nullptr);
  return uses;
}

void OverlaySettings::declare(Parameters& p) {
  p.add(
      "file", file, takes::path(),
      "Points, lines and areas: GeoJSON, GPX, KML, KMZ, Shapefile, GeoPackage, a table, or a zip of those.");
  p.add("colour", colour, plain_or(takes::colour(), field_codec<FieldColour>("colour")),
        "The colour of its marks. A field of numbers gets a bar, and one of text a key.");
  p.add(
      "width", width,
      plain_or(takes::number(0, widest_line), field_codec("width", FieldSize{.points = {0.4, 3}})),
      "Of its lines, in points at the printed size. If unset, 1.2, or 0.4 round areas that a field colours.");
  p.add("size", size,
        plain_or(takes::number(0, widest_symbol), field_codec("size", FieldSize{.points = {2, 10}})),
        "The width of its symbols, in points. If unset, 6, but plain dots grow with `width`.");
  p.add("symbol", symbol, plain_or(symbol_codec(), field_codec<FieldSymbol>("symbol")),
        "The shape of its points.");
  p.add("height", height, field_codec<FieldHeight>("height"),
        "Where its points stand in an oblique view. If unset, on the ground.");
  p.add("outline", outline, takes::colour(),
        "The colour round its symbols, lines and areas. If unset, one that suits each.");
  p.add("label", label, takes::text(), "A field whose text names each feature. If unset, none is named.");
  p.add("fill", fill, takes::number(0, 1),
        "The opacity of its areas. If unset, 0.25, or 0.7 where a field colours them.");
  p.add("dashed", dashed, takes::on_off(), "Dashes its lines, which tells them apart in grey.");
  p.add("join", join, takes::on_off(), "Joins its points into one line, in order, as for a track in a CSV.");
  p.add("layer", layer, takes::text(), "One layer of the file. If unset, all are drawn.");
  p.add("crs", crs, takes::text(),
        "Its coordinate system, such as EPSG:32632. If unset, the file's, or else the terrain's.");
  p.add("title", title, label_codec(),
        "What its marks stand for, in a key. If unset, only its fields have keys.");
  p.add("corner", corner, position_codec(),
        "Where its bar and keys are: in a corner of the picture, or beside it.");
  p.add("great-circles", great_circles, takes::on_off(), "Takes each edge the shortest way over the planet.");
}

void LabelSettings::declare(Parameters& p) {
  p.add("text", text, label_codec(), "What it says. It may have several lines.");
  p.add("at", at, place_codec(), "The place that it points to.");
  p.add("colour", colour, takes::colour(),
        "The colour of its letters and its leader. If unset, black, or white on dark paper.");
  p.add("corner", corner, position_codec(),
        "Where it is on the picture or, with `at`, from that place. If unset, wherever there is room.");
}

void LegendSettings::declare(Parameters& p) {
  p.add("north", north, takes::on_off(), "An arrow to true north, as it is at the picture's centre.");
  p.add("scale", scale, takes::on_off(),
        "A scale bar. In perspective it lies on the ground, and is true there.");
  p.add("colours", colours, takes::on_off(), "A bar for each ramp of colour: the heights' and each drape's.");
  p.add("north-corner", north_corner, position_codec(),
        "Where the arrow is: in a corner of the picture, or beside it.");
  p.add("scale-corner", scale_corner, position_codec(),
        "Where the scale bar is, unless it lies on the ground.");
  p.add("colours-corner", colours_corner, positions_codec(),
        "Where those bars are: all together, or each in turn.");
  p.add("axes", axes, takes::on_off(),
        "A frame with ticks on a map, labels on a graticule, or x, y and height on a block.");
  p.add("coordinates", coordinates, takes::choice<AxisCoordinates>({"own", "degrees"}),
        "What a map's frame shows: the terrain's own coordinates, or longitude and latitude.");
  p.add("grid", grid, takes::on_off(), "Carries the ticks of a map's frame across it as lines.");
  p.add("contours", contours, takes::on_off(),
        "Labels the contours, if there are any, and states their interval.");
  p.add("height-title", height_title, label_codec(),
        "What the colour bar and the axis call the heights. If unset, Height.");
  p.add("font", font, takes::text(),
        "An installed font family for all text. Others fill in the scripts it lacks.");
  p.add("font-size", font_size, takes::number(2, 144),
        "In points at the printed size. If unset, 8, or less on a picture under 70×45 mm.");
}

}  // namespace scarp
