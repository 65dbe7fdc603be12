// What other programs read beside a raster: its world file, .prj and .aux.xml.
#pragma once

#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

/// Of the one band of a file: value = offset + scale × sample.
struct BandMeaning {
  std::string unit;
  double scale = 1;
  double offset = 0;
  bool zero_is_void = false;
};

/// The name of the samples' unit, for other programs. Empty where it is not known.
std::string unit_label(const Terrain& terrain, const HeightOutput& output);

/// Gives a picture of `terrain`, a pixel a sample, a world file and an .aux.xml if the terrain has a place.
void place_picture(const std::filesystem::path& file, const Terrain& terrain, const BandMeaning& band = {});

/// Refuses to go on if the .prj that `grid` would have says otherwise and is not its own.
void require_own_projection_file(const std::filesystem::path& grid, const Terrain& terrain);

/// Writes the .prj and .aux.xml of a text grid, where there is anything to put in them.
void place_text_grid(const std::filesystem::path& grid, const Terrain& terrain, const HeightOutput& output);

}  // namespace scarp
