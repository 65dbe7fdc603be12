// A scheme is linear in its offsets: its surface is the sum of each offset times the surface that an offset
// of 1 would make alone. That is the offset's response. The offsets of one rule and round share one, shifted.
#pragma once

#include <functional>
#include <optional>

#include "scarp/gen/subdivision/lattice.hpp"

namespace scarp {

struct Response {
  const Patch& shape;    ///< On the last round's lattice, for the offset in cell (0, 0).
  double deviation = 0;  ///< Of the offsets.
  int spacing = 0;       ///< From one offset to the next along each axis, in steps of that lattice.
};

/// Visits the response of `rule` in each round, from the last; with no rule, that of the base points.
void for_each_response(const Lattice& lattice, std::optional<int> rule,
                       const std::function<void(const Response&)>& visit);

/// An estimate of the memory that the widest response needs.
double response_bytes(const Lattice& lattice);

/// The factor by which the impulse response still grows in each round, after several. It is 1 or less for a
/// scheme that settles on a surface.
double growth_per_round(const Scheme& scheme);

}  // namespace scarp
