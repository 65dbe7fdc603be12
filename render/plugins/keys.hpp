// How a plugin declares the keys that it reads. A key that is given and that nothing reads gets a note.
#pragma once

#include "scarp/gen/recipe.hpp"
#include "scarp/render/plugins/registry.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

enum class Viewing {
  oblique,     ///< A camera looks at a plane.
  from_space,  ///< A camera looks at a planet.
  overhead,    ///< A plane or a planet is laid flat.
};

/// All that the rest of the renderer may know of a kind of view.
struct ViewTraits {
  Viewing viewing = Viewing::oblique;
  bool is_diagram = false;   ///< It shows shape alone: in clay by default, and with no weather.
  bool shows_cells = false;  ///< It has the facets of the terrain's cells in place of the terrain.

  bool is_outdoors() const { return viewing == Viewing::oblique && !is_diagram; }
  bool is_map() const { return viewing == Viewing::overhead && !is_diagram; }
};

/// What a scene's view and terrain come to together.
struct SceneFacts {
  ViewTraits view;
  TerrainSource source = TerrainSource::algorithm;
  Domain domain = Domain::plane;
  std::optional<MapFrame> frame;          ///< Where the terrain lies, if that is on a planet.
  std::optional<std::string> projection;  ///< Of a map that is not in the terrain's own coordinates.
  bool is_planet = false;                 ///< It is drawn on a sphere: a globe, or a map of a whole planet.
};

/// Some dotted keys, or whole tables.
struct KeyUse {
  std::vector<std::string> keys;
  std::string idle_because;  ///< Empty where they act. Ends the sentence "KEY does nothing here: …".
  bool is_claim = true;  ///< The keys then do nothing under a plugin of this kind that does not list them.
};

using KeyUses = std::vector<KeyUse>;

inline KeyUse reads(std::vector<std::string> keys) { return {std::move(keys)}; }

inline KeyUse reads_if(bool holds, const std::string& otherwise, std::vector<std::string> keys) {
  return {std::move(keys), holds ? "" : otherwise};
}

/// For keys that belong to some other part.
inline KeyUse ignores_if(bool holds, const std::string& because, std::vector<std::string> keys) {
  return {std::move(keys), holds ? because : "", false};
}

/// A table of a plugin's own. Scenes, recipes, the reference and Python then have it like any other.
struct AddedTable {
  std::string name;
  Parameters (*bind)(std::any& settings);
};

template <class Settings>
AddedTable table_of(std::string name) {
  return {std::move(name), [](std::any& settings) {
            if (!settings.has_value()) settings = Settings();
            return parameters_of(std::any_cast<Settings&>(settings));
          }};
}

template <class Settings>
const Settings& added_table(const AddedTables& tables, const std::string& name) {
  return std::any_cast<const Settings&>(tables.at(name));
}

inline auto always(const KeyUses& uses) {
  return [uses](const PictureSettings&, const SceneFacts&) { return uses; };
}

struct PluginKeys {
  std::function<KeyUses(const PictureSettings&, const SceneFacts&)> uses = always({});
  std::optional<AddedTable> table;
};

/// Moves the defaults, which are a natural mountain's, to those that suit a plugin.
using DefaultSetter = void (*)(PictureSettings&, const SceneFacts&);

}  // namespace scarp
