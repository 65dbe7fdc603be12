// One band of numbers as colours, with the bar that reads them back.
#pragma once

#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/render/settings.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"

namespace scarp {

/// The bar that the settings ask for over a raster's values, with no title or unit. `source.ramp` is set,
/// unless it has categories: they then take a file's `palette`, or else colours that are easy to tell apart.
ColourBar bar_for(const LaidRaster& raster, const DrapeSource& source);

/// Transparent where a value is NaN or in no category. Values past the bar's ends take the ends' colours.
Image coloured(const Grid<float>& values, const ColourBar& bar);

}  // namespace scarp
