#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// A stationary field on a torus that, once tilted at random, is fractional Brownian motion on a raster in
/// the torus's corner.
struct SteinEmbedding {
  Size torus;
  Grid<double> variances;  ///< Of each wave (kx, ky) ≥ 0: the covariance's eigenvalues over their number.
  double tilt = 0;         ///< The deviation of the slope along each axis, per sample.
};

SteinEmbedding stein_embedding(Size raster, double hurst);

}  // namespace scarp
