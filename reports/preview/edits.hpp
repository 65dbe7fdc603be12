// What the user has changed in the page, and the settings that it comes to.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp::preview {

struct Edit {
  std::string key;
  std::optional<std::string> text;  ///< As after --set. Unset, the key goes back to its default.
};

struct PaneState {
  std::size_t source = 0;
  std::vector<Edit> edits;  ///< Applied in order.
};

struct State {
  std::vector<PaneState> panes;    ///< One or two.
  std::vector<std::string> links;  ///< The keys that the second takes from the first, besides the camera's.
  bool audits = false;
};

/// Each edited value has its key as its origin, so a message about it opens with that.
Value edited(Value settings, const std::vector<Edit>& edits);

/// The second pane's settings, with the linked keys as the first has them.
Value linked(Value second, const Value& first, const State& state);

/// The linked keys that either scene leaves to its terrain, as the first's has decided them in `found`.
Value linked_decisions(const Scene& first, const Value& found, const Scene& second, const State& state);

}  // namespace scarp::preview
