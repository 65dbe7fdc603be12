// Where a plate's panels, text and bars go. Lengths are millimetres.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/drawing/output.hpp"
#include "scarp/render/marks/bars.hpp"
#include "scarp/reports/content.hpp"
#include "scarp/reports/plate/plate.hpp"

namespace scarp {

struct PlatePanel {
  std::shared_ptr<const Sketch> sketch;
  std::vector<ColourBar> colour_bars;
  std::optional<GroundScale> scale;  ///< For a bar below it.
  std::string note;
  std::shared_ptr<const Artwork> artwork;  ///< Goes over `sketch`, which then gives only its shape.
};

struct Plate {
  Sketch sketch;
  std::vector<PlacedArtwork> artworks;
};

/// The width in pixels of a panel that takes `span` columns.
int panel_pixels(const FigureGrid& grid, const PlateSettings& settings, int span = 1);

/// `panels` are those of the grid's figures.
Plate draw_plate(const std::string& title, const FigureGrid& grid, const std::vector<PlatePanel>& panels,
                 const PlateSettings& settings);

}  // namespace scarp
