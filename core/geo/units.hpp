// Units of length, by the names that files give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The metres in a unit, however it is spelt: "Foot_US", "metres above sea level". Empty if it is unknown.
std::optional<double> metres_in(std::string_view unit);

/// "m", "km" or "ft" for a unit of that many metres; empty for one with no symbol.
std::string length_symbol(double metres);

/// The name that other programs know such a unit by: "metre", "US survey foot". Empty as above.
std::string length_name(double metres);

/// The symbol of the heights' unit. Empty for a terrain with no cell size, whose heights have none.
std::string height_unit(const Terrain& terrain);

}  // namespace scarp
