// How a study's layers of scene keys, and its `vary`, become one scene for each figure.
#pragma once

#include "scarp/core/parameters.hpp"

namespace scarp {

/// A dotted scene key, and the values that it takes in turn.
struct VariedKey {
  std::string key;
  Value::Array values;
};

/// One or two axes, with keys that are quoted ("sun.elevation") or dotted (sun.elevation).
Codec<std::vector<VariedKey>> axes_codec();

/// Everything in a table that is not itself a table, by its dotted key.
Value::Table leaves(const Value& table);

/// Lays scene keys over inherited ones. A layer that picks an algorithm or a file sheds the inherited
/// terrain keys that belong to other sources, so that one study can hold both, and unlike algorithms.
void lay_over(Value& settings, const Value& layer);

/// The same settings over a terrain that needs no file.
Value stand_in_terrain(Value settings);

/// Those of its keys that a scene takes and a figure does not.
std::vector<std::string> keys_unused_by_figures(const Value& settings);

struct CheckedScene {
  Value resolved;  ///< With every default spelt out; or as given, if the only fault lies in a file.
  std::vector<std::string> idle_keys;  ///< A sentence for each key that does nothing in the figure.
};

/// Refuses settings that are no scene. A file that cannot be read is left to fail its own figure.
CheckedScene check_scene(const Value& settings);

}  // namespace scarp
