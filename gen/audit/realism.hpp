// How like real ground a terrain is. These are measures and no verdicts: real ground varies widely.
#pragma once

#include <cmath>
#include <span>

#include "scarp/gen/audit/surface.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp::audit {

/// A number that the ground cannot give is NaN.
struct Realism {
  double basins = NAN;      ///< The share of the land that lies in closed hollows.
  double concavity = NAN;   ///< θ, where the slope of a stream falls as its drained area to the power −θ.
  double spectrum = NAN;    ///< β, where the two-dimensional spectrum falls as frequency to the power −β.
  double hypsometry = NAN;  ///< The land's mean height, from 0 at its lowest to 1 at its highest.

  Curve
      depths;  ///< The share of the land under more than a depth of water, against that share of the relief.
  Curve slopes;   ///< The mean slope against the cells drained, over that where the fit starts.
  Curve powers;   ///< Against cycles a sample, over the power where the fit starts.
  Curve heights;  ///< From 0 to 1, against the share of the land that is higher.
};

/// Pooled over the terrains, which gave `surfaces`. A level floor is taken for the sea if it is wide.
Realism measure_realism(std::span<const Terrain> terrains, std::span<const Surface> surfaces);

}  // namespace scarp::audit
