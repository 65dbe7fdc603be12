// How each feature of an overlay is drawn, from its settings and its fields, and the bars and keys that say
// so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/core/features/features.hpp"
#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"

namespace scarp {

struct MarkStyle {
  Colour colour;
  Symbol symbol = Symbol::circle;
  double size = 0;  ///< A symbol's width, in millimetres like a line's.
  double width = 0;
  std::optional<double> height;  ///< Where a point stands, if not on the ground.
};

enum class FeatureShape { point, line, area };

struct OverlayKey {
  std::string title;  ///< Empty for the overlay's own entry.
  PagePosition position;
  FeatureShape shape;
  std::vector<std::pair<std::string, MarkStyle>> entries;
};

struct StyledOverlay {
  /// Reads its file. Features with no value in a field that it uses are left out, and counted in a note.
  StyledOverlay(OverlaySettings given, const MapFrame& frame, bool is_monochrome = false,
                Colour page_ink = black_ink);

  Colour printed(Colour colour) const { return is_grey ? grey_of(colour) : colour; }
  Pen fill_pen(const MarkStyle& style) const;
  /// For a line, or for an area's outline.
  Pen line_pen(const MarkStyle& style, FeatureShape shape) const;
  void draw_symbol(Sketch& sketch, Point centre, const MarkStyle& style) const;

  OverlaySettings settings;
  bool is_grey;
  Colour ink;  ///< That of the page's text.
  OverlayFeatures found;
  std::vector<std::optional<MarkStyle>> styles;  ///< One for each feature. Empty for those left out.
  std::optional<std::pair<ColourBar, PagePosition>> bar;
  std::vector<OverlayKey> keys;
};

}  // namespace scarp
