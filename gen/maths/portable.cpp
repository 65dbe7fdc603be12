#include "scarp/gen/maths/portable.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace scarp::portable {
namespace {

constexpr int mantissa_bits = 52;
constexpr int exponent_bias = 1023;

constexpr std::array<double, 18> inverse_factorials = [] {
  std::array<double, 18> values{1};
  for (int n = 1; n < 18; ++n) values[n] = values[n - 1] / n;
  return values;
}();

/// The nearest whole number, for |x| below 2⁵¹.
double nearest(double x) {
  constexpr double shift = 0x1.8p52;
  return (x + shift) - shift;
}

}  // namespace

double log2(double x) {
  // x = m·2^e with m in √½…√2, and ln m = 2 atanh((m − 1)/(m + 1)).
  const auto bits = std::bit_cast<std::int64_t>(x);
  const std::int64_t exponent =
      (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> mantissa_bits;
  const auto mantissa = std::bit_cast<double>(bits - exponent * (std::int64_t{1} << mantissa_bits));
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int n = 19; n > 0; n -= 2) series = series * (ratio * ratio) + 1.0 / n;
  return static_cast<double>(exponent) + 2 * std::numbers::log2e * ratio * series;
}

double log(double x) { return log2(x) * std::numbers::ln2; }

double exp2(double x) {
  if (x < 1 - exponent_bias) return 0;
  if (x > exponent_bias) return HUGE_VAL;
  const double whole = nearest(x);
  const double rest = (x - whole) * std::numbers::ln2;
  double series = 0;
  for (int n = 13; n >= 0; --n) series = series * rest + inverse_factorials[n];
  return series * std::bit_cast<double>((static_cast<std::int64_t>(whole) + exponent_bias) << mantissa_bits);
}

double exp(double x) { return exp2(x * std::numbers::log2e); }

double pow(double base, double exponent) {
  if (base == 0) return exponent == 0 ? 1 : 0;
  return exp2(exponent * log2(base));
}

UnitVector turn(double turns) {
  const double quarters = nearest(4 * turns);
  const double angle = (turns - quarters / 4) * (2 * std::numbers::pi);
  double cosine = 0;
  double sine = 0;
  for (int n = 16; n >= 0; n -= 2) {
    cosine = inverse_factorials[n] - cosine * (angle * angle);
    sine = inverse_factorials[n + 1] - sine * (angle * angle);
  }
  sine *= angle;
  switch (static_cast<std::int64_t>(quarters) & 3) {
    case 0:
      return {cosine, sine};
    case 1:
      return {-sine, cosine};
    case 2:
      return {-cosine, -sine};
    default:
      return {sine, -cosine};
  }
}

double turns_of(double x, double y) {
  constexpr int halvings = 2;  // They leave a tangent under 0.2, where this many terms reach the last bit.
  constexpr int terms = 11;
  const double least = std::min(std::abs(x), std::abs(y));
  double tangent = least == 0 ? 0 : least / std::max(std::abs(x), std::abs(y));
  for (int n = 0; n < halvings; ++n) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double series = 0;
#pragma GCC unroll 11
  for (int n = terms - 1; n >= 0; --n) series = 1.0 / (2 * n + 1) - tangent * tangent * series;
  double turns = (1 << halvings) * tangent * series * (std::numbers::inv_pi / 2);
  if (std::abs(y) > std::abs(x)) turns = 0.25 - turns;
  return std::copysign(x < 0 ? 0.5 - turns : turns, y);
}

}  // namespace scarp::portable
