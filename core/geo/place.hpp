// A place on a terrain, as a setting gives it.
#pragma once

#include <variant>

#include "scarp/core/codecs.hpp"
#include "scarp/core/geo/frame.hpp"

namespace scarp {

struct Summit {
  bool operator==(const Summit&) const = default;
};

/// "summit", [x, y] in the terrain's own coordinates, or { lon = …, lat = … }.
using Place = std::variant<Summit, MapPoint, LonLat>;

Codec<Place> place_codec();

/// [west, south, east, north]. East may be less than west, across the dateline.
Codec<Extent> extent_codec();

/// The highest sample; of equals, the first in reading order.
Point summit_of(const Grid<float>& heights);

/// The place's column and row. Refuses one that is off the terrain, in a message that names `key`.
Point locate(const Place& place, const Terrain& terrain, std::string_view key);

}  // namespace scarp
