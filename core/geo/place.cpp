#include "scarp/core/geo/place.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/error.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

constexpr double max_coordinate = 1e12;

/// A list of `count`.
Codec<std::vector<double>> coordinates(std::size_t count) {
  return takes::unbracketed(takes::list(takes::number(-max_coordinate, max_coordinate), count, count));
}

std::optional<Place> decode_place(const Value& value) {
  if (value == Value("summit")) return Summit();
  if (const auto pair = coordinates(2).decode(value)) return MapPoint{pair->front(), pair->back()};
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
  const auto read = [](const std::vector<double>& at) {
    return at[0] != at[2] && at[1] < at[3] ? std::optional(Extent{at[0], at[1], at[2], at[3]}) : std::nullopt;
  };
  return takes::converted<Extent>({"[west, south, east, north], with south below north"}, coordinates(4),
                                  read, [](Extent box) {
                                    return std::vector{box.west, box.south, box.east, box.north};
                                  });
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
  refuse(given + " is off the terrain, whose " + frame.span_in_words());
}

}  // namespace scarp
