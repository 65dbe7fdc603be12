// What the displacement schemes share: their parameters, and the window through which a raster sees the
// lattice.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/subdivision/roughness.hpp"
#include "scarp/gen/subdivision/sampler.hpp"

namespace scarp {

/// A lattice, and how a raster sees it.
struct WindowedLattice {
  Lattice lattice;
  LatticeWindow window;
  bool resolved = true;  ///< False where `levels` stops it short of the raster's spacing.

  /// It refers to `lattice`.
  LatticeSampler sampler() const { return {lattice, window, resolved}; }
};

class Displacement : public Algorithm {
 public:
  using SchemeFor = std::function<Scheme(double hurst)>;

  /// `hurst` may lie no nearer than `hurst_margin` to 0 or to 1.
  Displacement(SchemeFor rules, double hurst_margin)
      : scheme_(std::move(rules)), hurst_margin_(hurst_margin) {}

  void declare(Parameters& p) override;
  void settle(const Value& table, const Request& request) override;
  Terrain generate(const Request& request) const override;

  Scheme scheme() const { return scheme_(roughness_.hurst()); }
  WindowedLattice windowed(std::uint64_t seed, Size size) const;

 private:
  SchemeFor scheme_;
  double hurst_margin_;
  Roughness roughness_;
  int cells_ = 2;
  std::optional<bool> whole_cells_;
  bool tile_ = false;
};

/// The catalogue's entry for a scheme, from its name, summary and source.
AlgorithmEntry displacement_entry(AlgorithmInfo info, const Displacement::SchemeFor& scheme,
                                  double hurst_margin = 0);

/// The scheme that a recipe's resolved table names, with its parameters set. Null for any other terrain.
std::unique_ptr<Displacement> displacement_of(const Value& resolved);

}  // namespace scarp
