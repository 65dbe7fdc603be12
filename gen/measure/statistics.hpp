// What a terrain measures as. Holes enter no statistic, and on a sphere samples count by their area.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

struct Summary {
  HeightRange range;
  double mean = 0;
  double deviation = 0;
  std::size_t missing = 0;
};

Summary summarise(const Terrain& terrain);

/// A quantity against scale, for logarithmic axes.
using Curve = std::vector<Point>;

/// y = factor·x^exponent.
struct PowerLaw {
  double factor = 0;
  double exponent = 0;
  double from = 0;  ///< The least and greatest x that it was fitted to.
  double to = 0;
};

/// Least squares on the logarithms of the points from x = `from` to `to`. Empty unless two are positive.
std::optional<PowerLaw> fit_power_law(const Curve& curve, double from, double to);

/// The mean of (h(p − d) − 2h(p) + h(p + d))² for lags d of 1, 2, 4… samples, along rows and columns; on a
/// sphere, along meridians. Second differences are blind to tilt, and so still converge as H nears 1.
Curve variogram(const Terrain& terrain);

/// The variogram's power law, whose exponent is 2H, at lags 4 to 32; from lag 1 on a raster too small for
/// two of those. Empty for a flat terrain.
std::optional<PowerLaw> fit_variogram(const Curve& variogram);

/// Half that exponent. The surface's fractal dimension is 3 − H.
std::optional<double> hurst_exponent(const Terrain& terrain);

/// The mean power spectral density of the rows and columns (on a sphere, meridians) against cycles per
/// sample, in bands of a third of an octave. It falls with the exponent −(2H + 1). Each profile contributes
/// windowed stretches that have no holes; it is empty if there are none of 16 samples.
Curve profile_spectrum(const Terrain& terrain);

/// The box-counting dimension of the contour at `sea_level`, over boxes of 2 to 32 samples. On a sphere it
/// is that of the flat map. Empty where there is no coast.
std::optional<double> coast_dimension(const Terrain& terrain, float sea_level);

/// The closed outlines of the ground above `level`, in samples. Beyond the edges is sea. It has no holes.
std::vector<std::vector<Point>> coastlines(const Grid<float>& heights, float level);

}  // namespace scarp
