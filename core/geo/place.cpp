#include "scarp/core/geo/place.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/error.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

constexpr double max_coordinate = 1e12;

/// Empty unless the value is a list of `count` coordinates.
std::vector<double> coordinates_in(const Value& value, std::size_t count) {
  const auto* list = value.as<Value::Array>();
  if (!list || list->size() != count) return {};
  std::vector<double> numbers;
  for (const Value& element : *list) {
    const auto number = takes::number(-max_coordinate, max_coordinate).decode(element);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// On the command line a list may go without its brackets.
Value bracketed(const Value& value) {
  const auto* text = value.as<std::string>();
  return text ? parse_flag_value("[" + *text + "]", value.origin) : value;
}

std::optional<Place> decode_place(const Value& value) {
  if (value == Value("summit")) return Summit();
  if (const auto pair = coordinates_in(bracketed(value), 2); !pair.empty()) return MapPoint{pair[0], pair[1]};
  const auto* table = value.as<Value::Table>();
  if (!table || table->size() != 2 || !value.find("lon") || !value.find("lat")) return std::nullopt;
  const auto lon = takes::number(-360, 360).decode(*value.find("lon"));
  const auto lat = takes::number(-90, 90).decode(*value.find("lat"));
  return lon && lat ? std::optional<Place>(LonLat{*lon, *lat}) : std::nullopt;
}

Value encode_place(const Place& place) {
  if (const auto* own = std::get_if<MapPoint>(&place)) return Value::Array{own->x, own->y};
  if (const auto* at = std::get_if<LonLat>(&place)) return Value::Table{{"lon", at->lon}, {"lat", at->lat}};
  return "summit";
}

}  // namespace

Codec<Place> place_codec() {
  return {{.text = "[x, y] in the terrain's own coordinates, { lon = X, lat = Y } in degrees, or summit",
           .names = {"summit"}},
          decode_place,
          encode_place};
}

Codec<Extent> extent_codec() {
  return {{"[west, south, east, north], with south below north"},
          [](const Value& value) -> std::optional<Extent> {
            const std::vector<double> sides = coordinates_in(bracketed(value), 4);
            if (sides.empty() || sides[0] == sides[2] || sides[1] >= sides[3]) return std::nullopt;
            return Extent{sides[0], sides[1], sides[2], sides[3]};
          },
          [](const Extent& extent) {
            return Value(Value::Array{extent.west, extent.south, extent.east, extent.north});
          }};
}

Point summit_of(const Grid<float>& heights) {
  const auto index =
      std::ranges::find(heights.values(), height_range(heights).max) - heights.values().begin();
  const auto row = index / heights.width();
  return {static_cast<double>(index % heights.width()), static_cast<double>(row)};
}

Point locate(const Place& place, const Terrain& terrain, std::string_view key) {
  if (std::holds_alternative<Summit>(place)) return summit_of(terrain.heights);
  const MapFrame frame(terrain);
  const std::string given = fmt::format("{} = {}", key, to_inline_toml(encode_place(place)));
  const auto* degrees = std::get_if<LonLat>(&place);
  if (degrees && !frame.is_on_planet()) {
    refuse(given + " needs a terrain with a place on a planet, and this one has none; give [x, y]");
  }
  const auto sample = degrees ? frame.sample_at(*degrees) : frame.sample_at(std::get<MapPoint>(place));
  if (sample && frame.covers(*sample)) return *sample;
  const auto [west, south, east, north] = frame.bounds();
  const auto middle = frame.lon_lat_of({(frame.size().width - 1) / 2.0, (frame.size().height - 1) / 2.0});
  refuse(fmt::format(
      "{} is off the terrain, whose x runs from {:.8g} to {:.8g} and y from {:.8g} to {:.8g}{}", given, west,
      east, south, north,
      middle ? fmt::format(", around lon = {:.5f}, lat = {:.5f}", middle->lon, middle->lat) : ""));
}

}  // namespace scarp
