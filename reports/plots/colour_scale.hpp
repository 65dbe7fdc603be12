// Rasters of numbers as pictures, and the key to their colours.
#pragma once

#include "scarp/reports/plots/chart.hpp"

namespace scarp::plots {

Rgba to_linear(Colour colour);

/// `share` of the way from one colour to another.
Rgba mixed(Rgba from, Rgba to, float share);

struct ColourScale {
  std::vector<Colour> colours;  ///< Evenly spaced from `low` to `high`. Values beyond take the end's.
  double low = 0;
  double high = 1;
  Scale scale = Scale::linear;

  /// From 0 at `low` to 1 at `high`.
  double position(double value) const;
  Colour at_position(double position) const;
};

/// Each sample becomes `zoom`×`zoom` pixels. Holes are white.
Image coloured(const Grid<float>& values, const ColourScale& scale, int zoom = 1);

/// An upright bar.
Drawing draw_colour_bar(const ColourScale& scale, std::string_view label, Size size);

}  // namespace scarp::plots
