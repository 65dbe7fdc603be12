#pragma once

#include "scarp/core/parameters.hpp"

namespace scarp {

/// How the random offsets shrink from level to level, and where they stop.
class Roughness {
 public:
  /// `hurst` may lie no nearer than `margin` to 0 or to 1.
  void declare(Parameters& p, double margin = 0);

  /// Refuses a table that gives both `hurst` and `roughness`.
  void settle(const Value& table);

  double hurst() const;

  /// How many levels to run, when `needed` would reach the raster's resolution.
  int levels(int needed) const;

 private:
  static constexpr double default_hurst = 0.9;

  std::optional<double> hurst_ = default_hurst;
  std::optional<double> roughness_;
  std::optional<int> levels_;
};

}  // namespace scarp
