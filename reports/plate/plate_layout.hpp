// Where a plate's panels, text and bars go. Lengths are millimetres.
#pragma once

#include "scarp/render/marks/legend.hpp"
#include "scarp/reports/content.hpp"
#include "scarp/reports/plate/plate.hpp"

namespace scarp {

struct PlatePanel {
  Size size;            ///< In pixels.
  std::string png;      ///< The file's bytes; empty for a drawing.
  std::string drawing;  ///< An SVG document.
  Legend legend;
};

/// The width of each panel.
double panel_width(const FigureGrid& grid, const PlateSettings& settings);

/// `panels` are those of the grid's figures.
std::string draw_plate(const std::string& title, const FigureGrid& grid,
                       const std::vector<PlatePanel>& panels, const PlateSettings& settings);

}  // namespace scarp
