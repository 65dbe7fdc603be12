// Runs a scheme. Each point is a pure function of the seed and its place, so any patch of the unbounded
// lattice can be made by itself, from a slightly larger patch of the round before.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp {

/// The places from `first` to `last`, both included.
struct Region {
  Step first;
  Step last;

  Size size() const { return {last.i - first.i + 1, last.j - first.j + 1}; }
  Region grown(int margin) const {
    return {{first.i - margin, first.j - margin}, {last.i + margin, last.j + margin}};
  }
};

struct Patch {
  Patch() = default;
  explicit Patch(Region region) : first(region.first), heights(region.size()) {}

  float& at(int i, int j) { return heights(i - first.i, j - first.j); }
  const float& at(int i, int j) const { return heights(i - first.i, j - first.j); }

  Region region() const { return {first, {first.i + heights.width() - 1, first.j + heights.height() - 1}}; }
  /// The greatest magnitude.
  float peak() const;

  Step first;
  Grid<float> heights;
};

struct LatticeSettings {
  std::uint64_t seed = 0;
  double hurst = 0;
  double base_spacing = 1;  ///< A base cell's edge, in the unit of the heights.
  int levels = 0;
  std::optional<Step> period;  ///< In base cells.
};

class Lattice {
 public:
  Lattice(Scheme scheme, const LatticeSettings& settings);

  const Scheme& scheme() const { return scheme_; }
  int levels() const { return settings_.levels; }
  int rounds() const { return scheme_.rounds(settings_.levels); }
  const std::optional<Step>& period() const { return settings_.period; }

  /// Whether `rule` runs in `round`: the last may stop half way.
  bool runs(const Rule& rule, int round) const;
  /// The standard deviation of an offset in `round`, from that of its rule or of the base.
  double offset_size(double deviation, int round) const;

  /// The heights of the last round over at least `region`. If that round stops half way, the places that
  /// it has not reached are zero.
  Patch patch(Region region) const { return patch(region, rounds()); }

  /// What one round makes of an offset of 1 in cell (0, 0) of a rule, where all else is zero.
  Patch impulse(int rule) const;
  /// What one round with no offsets makes of `coarse`, where all else is zero.
  Patch refined(const Patch& coarse) const;

 private:
  /// A parent, as a cell of the points of an earlier rule.
  struct Source {
    int rule = -1;  ///< -1 for the old points.
    Step cell;
    float weight = 0;
  };

  struct Pass {
    std::vector<Source> sources;
    int reach = 0;  ///< How many cells away the furthest old point that it depends on lies.
  };

  /// Sets the offsets of a rule's points, one to a cell. False ends the round before that rule.
  using Offsets = std::function<bool(Patch& points, int rule)>;

  Patch patch(Region region, int round) const;
  /// One round over `cells`. `old` must reach `reach_` beyond them.
  Patch subdivided(const Patch& old, Region cells, const Offsets& offsets) const;
  void displace(Patch& points, int round, int rule, double deviation) const;

  Scheme scheme_;
  LatticeSettings settings_;
  std::vector<Pass> passes_;
  int reach_ = 0;
};

}  // namespace scarp
