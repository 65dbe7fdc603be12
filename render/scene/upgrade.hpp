// The only code that acts on a format version. Each version has one step, from its settings to the next's.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

/// A scene's settings in the current version, with the same heights, camera, style, marks and kinds of
/// things. Those with no `version` are current. Refuses a version that this release does not read.
Value upgrade(Value settings, Quality quality);

/// The same for the recipe of a height file, which has only a terrain.
Value upgrade_heights(Value settings);

/// The same for a panel of a plate's recipe.
Value upgrade_panel(Value settings, Quality quality);

/// Gives `settings` the version of the study or the recipe that holds them.
void take_version(Value& settings, const Value& document);

/// Whether a study's figures keep the file names of version 1, which cut long words short.
bool has_short_file_names(const Value& study);

/// Whether a study is of version 1 or 2, whose text could hold no code or formula.
bool has_plain_text(const Value& study);

/// Whether the settings are a recipe's, judged by keys that a hand-written scene would not all have.
bool spells_out_every_key(const Value& settings);

}  // namespace scarp
