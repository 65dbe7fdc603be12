#pragma once

#include <string>
#include <vector>

#include "scarp/render/scene/facts.hpp"

namespace scarp {

struct BoundTable {
  std::string name;
  Parameters parameters;
};

/// Every table but `terrain` and `animate`, bound to the scene's members. A mark that adds keys to a table
/// gives a second one of that name.
std::vector<BoundTable> tables_of(Scene& scene);

/// Lays `settings` over the scene. Refuses with the problems of every table at once.
void read_tables(const Value& settings, Scene& scene);

/// The keys that one key of a table makes idle, whatever the plugins.
KeyUses key_uses_within_tables(const PictureSettings& settings, const SceneFacts& facts);

/// Each dotted key that does nothing in the scene, with the end of the sentence that says why.
Value::Table idle_reasons(const Scene& scene);

/// Where a key was written, to open a message; or else where the scene was.
std::string origin_of(const Value& settings, std::string_view key);

/// Drapes, contours, overlays and labels.
void read_lists(const Value& settings, Scene& scene);
void write_lists(const Scene& scene, Value& settings);

}  // namespace scarp
