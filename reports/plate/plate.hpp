// A section's figures as one sheet for print, with real text and its pictures inside.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scarp/reports/study.hpp"

namespace scarp {

struct PlateSettings {
  double width = 180;  ///< Millimetres.
  double dpi = 300;
  double font_size = 8;  ///< Points.
  int figure = 1;
  std::string font = "Liberation Sans";
  std::optional<double> max_height;  ///< Millimetres.

  void declare(Parameters& p);
};

/// The section with this name or title. Refuses any other, listing the names. With an empty name, the
/// study must have just one section with figures.
const Section& find_section(const Study& study, const std::string& name);

/// Renders each panel at exactly the size that it is printed at, and writes a PDF, SVG, PNG or TIFF that
/// carries its recipe. Returns notes for the user.
std::vector<std::string> write_plate(const Section& section, const std::filesystem::path& file,
                                     const PlateSettings& settings = {}, Quality quality = Quality::standard,
                                     const Progress& progress = {});

}  // namespace scarp
