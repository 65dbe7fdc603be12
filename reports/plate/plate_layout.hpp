// Where a plate's panels, text and bars go. Lengths are millimetres.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/render/marks/bars.hpp"
#include "scarp/reports/content.hpp"
#include "scarp/reports/plate/plate.hpp"

namespace scarp {

struct PlatePanel {
  std::shared_ptr<const Sketch> sketch;
  std::vector<ColourBar> colour_bars;
  std::optional<GroundScale> scale;  ///< For a bar below it.
  std::string note;
};

/// The width of each panel, in pixels.
int panel_pixels(const FigureGrid& grid, const PlateSettings& settings);

/// `panels` are those of the grid's figures.
Sketch draw_plate(const std::string& title, const FigureGrid& grid, const std::vector<PlatePanel>& panels,
                  const PlateSettings& settings);

}  // namespace scarp
