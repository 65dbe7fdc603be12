// Drawings of terrains and of their statistics.
#pragma once

#include "scarp/gen/measure/statistics.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/reports/plots/chart.hpp"

namespace scarp::plots {

inline constexpr Colour sand = rgb(0xf0c987);

/// A `brownian-island` recipe as its `drawing` asks; with none, the loop over its fill.
Drawing draw_loop(const Recipe& recipe);
Image paint_loop(const Recipe& recipe);

/// The first row, with x from 0 to 1.
Curve profile_of(const Terrain& terrain);

Chart profile_chart(const Curve& profile);

/// Each with the power law that H is read from, or that it predicts.
Chart variogram_chart(const Curve& variogram);
Chart spectrum_chart(const Curve& spectrum);

/// Two columns under the given headings, with every digit.
std::string to_csv(const Curve& curve, std::string_view x_name, std::string_view y_name);

}  // namespace scarp::plots
