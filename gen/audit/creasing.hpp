// What the checks for creases and for spikes share.
#pragma once

#include "scarp/gen/audit/check.hpp"

namespace scarp::audit {

CreasingTrial try_creasing(std::span<const Surface> surfaces);

/// How an index behaves on clean ground.
struct NullIndex {
  double typical = 1;  ///< At one place.
  double highest = 0;  ///< Over all places, with the surfaces slid apart.
  double tail = 0;     ///< The gap between those grows as this power of the logarithm of the count of places.
};

/// Its evidence is the map, with no marks.
Finding creasing_finding(const CreasingTrial& trial, double index, const NullIndex& null);

}  // namespace scarp::audit
