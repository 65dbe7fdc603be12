// The strip under a picture: its scale bar, its colour bars, its key and its notes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scarp/render/marks/bars.hpp"
#include "scarp/render/marks/overlay_key.hpp"

namespace scarp {

struct Footer {
  bool has_scale = false;
  std::string scale_remark;  ///< Where its scale holds, if not everywhere.
  std::vector<ColourBar> colour_bars;
  std::string notes;
  std::vector<KeyEntry> key;

  void add_note(const std::string& note) { notes += (notes.empty() || note.empty() ? "" : " · ") + note; }

  /// Flows its parts in centred rows across `width`, from `corner` down, and returns their height. That does
  /// not depend on `scale`, which is known only once the picture has been given the room that is left.
  double draw(Sketch& sketch, Point corner, double width, const TextStyle& style,
              const std::optional<GroundScale>& scale) const;
};

}  // namespace scarp
