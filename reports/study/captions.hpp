// Captions that name what differs between the figures of a section.
#pragma once

#include "scarp/reports/content.hpp"

namespace scarp {

struct Variant {
  Figure figure;                 ///< With its scene's settings, and whatever text its author gave.
  bool has_own_caption = false;  ///< Even an empty one.
  Value resolved;
  Value varied;  ///< The settings that `vary` gave it.
};

/// "hurst = 0.6, sun.elevation = 10". An algorithm or a file stands as its bare name.
std::string describe_settings(const Value::Table& settings);

/// "triangle-hurst-0-6": words speak for themselves, and numbers follow their key.
std::string name_from(const Value::Table& settings);

/// Fills in each title, caption and alt text that is empty, and adds what was varied to names and titles.
void write_captions(std::vector<Variant>& variants);

/// The terrain keys that were given alike to all: "In every panel: seed = 7."; empty if there are none.
std::string describe_shared(const std::vector<Variant>& variants);

/// "a" … "z", "aa" …
std::string panel_letter(std::size_t index);

}  // namespace scarp
