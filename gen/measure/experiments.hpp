// Measurements that theory predicts, taken over many seeds.
#pragma once

#include "scarp/core/value.hpp"
#include "scarp/gen/measure/creases.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {

/// One seed's part in a ratio of sums; with the default denominator, in a mean.
struct Ratio {
  double numerator = 0;
  double denominator = 1;
};

/// Measures the recipe `table` at seeds 1 to `seeds`, in parallel.
Estimate over_seeds(Value table, int seeds, const std::function<Ratio(const Terrain&)>& measure);

/// The recipe `table` with its seed, which is 1 unless it has one, moved on by that many.
Value with_later_seed(Value table, int later);

/// The surfaces that `table` gives at that many seeds from its own, on the plane unless it says otherwise.
Ensemble ensemble_of(const Value& table, int seeds);

/// The covariance of a sphere's heights with those at their antipodes, over their variance.
Ratio antipodal_correlation(const Terrain& sphere);

/// The mean of (h(p) − h(q))² for q that many columns east and rows south of p, with p in every
/// row from `first_row` on, or in that many `rows`. A sphere wraps round.
double mean_squared_difference(const Terrain& terrain, int east, int south, int first_row = 0,
                               std::optional<int> rows = {});

/// The mean slope of the streams against the share of the raster that they drain, in octaves of area. Water
/// ends in the lowest `base` of the area.
Curve slope_against_area(const Terrain& terrain, double base);

}  // namespace scarp
