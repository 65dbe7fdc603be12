// Elementary functions that give the same bits on every machine, which the C library's do not. They use
// only operations that IEEE 754 rounds exactly, and are good to a few units in the last place.
#pragma once

namespace scarp::portable {

/// For positive, finite, normal `x`.
double log(double x);
double log2(double x);

/// Exact where `x` is whole.
double exp2(double x);
double exp(double x);

/// For `base` ≥ 0.
double pow(double base, double exponent);

struct UnitVector {
  double cos = 1;
  double sin = 0;
};

/// The direction at an angle given in whole turns. Exact at every quarter turn.
UnitVector turn(double turns);

/// The angle of (x, y) in turns, from −½ to ½.
double turns_of(double x, double y);

}  // namespace scarp::portable
