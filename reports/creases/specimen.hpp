#pragma once

#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

/// The indices are averages, and any one surface may happen to be straight where most are bent. So the one
/// that is shown is chosen from up to this many.
inline constexpr int specimen_candidates = 32;

/// One surface of a subject, as four scenes.
struct Specimen {
  bool is_spike = false;  ///< Whether the worst spike stands further above its floor than the worst crease.
  Point worst;            ///< The place of that one, in samples.
  Value clay;
  Value wireframe;
  Value inset;
  Value draped;  ///< A block that still lacks its drape.
};

Specimen specimen_of(const CreaseSubject& subject, const Creasing& floor, Quality quality);

}  // namespace scarp
