// A vector file's areas, lines and points on the ground.
#pragma once

#include <vector>

#include "scarp/core/features/features.hpp"
#include "scarp/render/marks/callouts.hpp"
#include "scarp/render/marks/page_projector.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

struct DrawnOverlay {
  std::vector<Callout>
      callouts;  ///< The names of the features that show, to be placed once every mark is on the canvas.
  std::vector<std::string> warnings;  ///< Each follows "Overlay N".
};

OverlayFeatures read_overlay(const OverlaySettings& settings, const MapFrame& frame);

DrawnOverlay draw_overlay(MarkCanvas& canvas, const PageProjector& projector, const OverlaySettings& settings,
                          const OverlayFeatures& overlay);

/// The closed outlines of the part of `box` that shows the overlay's areas, to about a `pixel`.
std::vector<Polyline> area_outlines(const OverlayFeatures& overlay, const PageBox& box, double pixel,
                                    const std::function<std::optional<Point>(Point)>& sample_at);

double dot_radius(const OverlaySettings& settings);

}  // namespace scarp
