// What the displacement schemes share: their parameters, and the window through which a raster sees the
// lattice.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/subdivision/roughness.hpp"
#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp {

class Displacement : public Algorithm {
 public:
  using SchemeFor = Scheme (*)(double hurst);

  /// `hurst` may lie no nearer than `hurst_margin` to 0 or to 1.
  Displacement(SchemeFor rules, double hurst_margin) : scheme_(rules), hurst_margin_(hurst_margin) {}

  void declare(Parameters& p) override;
  void settle(const Value& table, const Request& request) override;
  Terrain generate(const Request& request) const override;

  Scheme scheme() const { return scheme_(roughness_.hurst()); }

 private:
  SchemeFor scheme_;
  double hurst_margin_;
  Roughness roughness_;
  int cells_ = 2;
  bool tile_ = false;
};

/// The catalogue's entry for a scheme, from its name, summary and source.
AlgorithmEntry displacement_entry(AlgorithmInfo info, Displacement::SchemeFor scheme,
                                  double hurst_margin = 0);

}  // namespace scarp
