// How a study's layers of scene keys, and its `vary`, become one scene for each figure.
#pragma once

#include "scarp/core/parameters.hpp"

namespace scarp {

/// A dotted scene key, and the values that it takes in turn.
struct Axis {
  std::string key;
  Value::Array values;
};

/// One or two axes, with keys that are quoted ("sun.elevation") or dotted (sun.elevation).
Codec<std::vector<Axis>> axes_codec();

/// Everything in a table that is not itself a table, by its dotted key.
Value::Table leaves(const Value& table);

/// Lays scene keys over inherited ones. A layer that picks an algorithm or a file sheds the inherited
/// terrain keys that belong to other sources, so that one study can hold both, and unlike algorithms.
void lay_over(Value& settings, const Value& layer);

/// The same settings over a terrain that needs no file.
Value stand_in_terrain(Value settings);

/// Refuses settings that are no scene. Returns them with every default spelt out, or as they are if
/// the only fault lies in a height file that they name.
Value check_scene(const Value& settings);

}  // namespace scarp
