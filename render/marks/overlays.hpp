// A vector file's areas, lines and points on the ground.
#pragma once

#include <vector>

#include "scarp/render/marks/callouts.hpp"
#include "scarp/render/marks/overlay_style.hpp"
#include "scarp/render/marks/page_projector.hpp"

namespace scarp {

struct DrawnOverlay {
  std::vector<Callout>
      callouts;  ///< The names of the features that show, to be placed once every mark is on the canvas.
  std::vector<std::string> warnings;  ///< Each follows "Overlay N".
};

DrawnOverlay draw_overlay(MarkCanvas& canvas, const PageProjector& projector, const StyledOverlay& overlay);

/// Fills the part of `box` that shows each of the overlay's areas, to about a `pixel`. What shows is bounded
/// by ridges as well as by rings, so it is found from the picture's side: by which ground each pixel sees.
std::vector<Sketch::Lines> area_fills(const StyledOverlay& overlay, const PageBox& box, double pixel,
                                      const std::function<std::optional<Point>(Point)>& sample_at);

/// Its lines and outlines in samples, gathered by their pens, with the widest first.
std::vector<Sketch::Lines> strokes_by_pen(const StyledOverlay& overlay);

}  // namespace scarp
