#pragma once

#include <string>
#include <vector>

#include "scarp/core/colour.hpp"

namespace scarp {

/// What the colours on the ground stand for.
struct ColourBar {
  enum class Kind {
    continuous,   ///< `colours` run from `low` to `high`, and blend in sRGB.
    logarithmic,  ///< The same, in the logarithm.
    classes,      ///< Colour i runs from `values[i]` to `values[i + 1]`.
    categories,   ///< Colour i stands for `values[i]`, and is called `names[i]` where there are names.
  };

  std::vector<Colour> colours;
  double low = 0;
  double high = 0;
  std::string unit;  ///< Empty where it is not known.
  std::string title;
  Kind kind = Kind::continuous;
  std::vector<double> values;
  std::vector<std::string> names;  ///< Classes may have them too.
  std::vector<double> places;      ///< Of blended colours, as a `Ramp` has them.
  std::optional<Colour> below;     ///< Set where values pass that end, which then has an arrow.
  std::optional<Colour> above;

  /// Whether values that span so much all lie past one end.
  bool misses(double least, double most) const { return (above && least > high) || (below && most < low); }

  bool operator==(const ColourBar&) const = default;
};

}  // namespace scarp
