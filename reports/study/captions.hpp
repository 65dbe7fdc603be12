// Captions that name what differs between the figures of a section.
#pragma once

#include "scarp/reports/content.hpp"
#include "scarp/reports/study/variants.hpp"

namespace scarp {

struct Variant {
  Figure figure;                         ///< With its scene's settings, and whatever text its author gave.
  bool has_own_caption = false;          ///< Even an empty one.
  std::optional<std::string> own_words;  ///< Its `name`, or else its `title`.
  Value own;                             ///< A listed figure's `scene` and scene keys.
  Value varied;                          ///< The settings that `vary` gave it.
  Value resolved;
  std::vector<std::string> idle_keys;  ///< A sentence for each key that does nothing in it.
};

/// Its `terrain.algorithm` or `terrain.file`.
Value::Table source_of(const Value& settings);

/// "hurst = 0.6" for each value. An algorithm or a file stands as its bare name.
std::vector<std::string> labels_of(const VariedKey& axis);

/// Fills in each title, caption and alt text that is empty, and adds what was varied to titles.
void write_captions(std::vector<Variant>& variants);

/// "Rows differ in the algorithm, and columns in the seed. In every panel: size 257."
std::string describe_grid(const std::vector<Variant>& variants, const std::vector<VariedKey>& axes,
                          bool is_matrix);

/// "levels = 3, sun.azimuth = 97.83" for the animated keys of one frame.
std::string frame_label(const Value::Table& values);

/// "10,000 faults", or "1 fault".
std::string counted(std::int64_t count, std::string_view plural);

/// "a" … "z", "aa" …
std::string panel_letter(std::size_t index);

}  // namespace scarp
