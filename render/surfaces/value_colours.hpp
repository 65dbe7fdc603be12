// One band of numbers as colours, with the bar that reads them back.
#pragma once

#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {

/// The bar that the settings ask for over a raster's values, with no title or unit. `source.ramp` is set,
/// unless it has categories: they then take a file's `palette`, or else colours that are easy to tell apart.
ColourBar bar_for(const LaidRaster& raster, const DrapeSource& source);

/// The values of a colour table. Empty for any other ramp, and for a table from 0 or −1 to 1 that is far too
/// narrow for `values`, as it was made to be stretched.
std::optional<Interval> own_range(const Ramp& ramp, Interval values);

/// The ramp from one end of `range` to the other, with any hinge at `centre`.
ColourBar stretched(const Ramp& ramp, Interval range, double centre = 0);

/// Gives the bar an arrow at each end that `values` pass.
void add_arrows(ColourBar& bar, const Ramp& ramp, Interval values);

/// The colour of any value on a bar, in linear light.
class ColourScale {
 public:
  explicit ColourScale(ColourBar bar);

  const ColourBar& bar() const { return bar_; }

  /// False for NaN, and for a value in no category.
  bool has_colour(double value) const;

  /// Values past an end take its arrow's colour, or else its own.
  Rgb operator()(double value) const;

 private:
  ColourBar bar_;
  std::optional<RampTable> table_;  ///< If it blends.
  std::vector<Rgb> steps_;          ///< Otherwise.
  std::optional<Rgb> below_;
  std::optional<Rgb> above_;
};

/// Transparent where a value has no colour.
Image coloured(const Grid<float>& values, const ColourBar& bar);

}  // namespace scarp
