// The forms of each genus of a planet's cloud.
#pragma once

#include "scarp/render/media/anvils.hpp"
#include "scarp/render/media/eddies.hpp"

namespace scarp {

struct CloudGenus {
  float moisture;  ///< In deviations. Its edge is about where this equals the dryness.
  float body;      ///< The optical depth well inside that.
};

/// Stratocumulus: a grey deck of closed cells under an inversion. Rising air breaks it up, and so does land.
CloudGenus deck_in(const Eddies& at);

/// Cumulus is strung in arcs where the gusts from showers meet, in streets along the wind, and in rings
/// behind a front. A deck takes its place.
CloudGenus cumulus_in(const Eddies& at, const CloudGenus& deck);

/// Fair-weather cumulus is smaller than a pixel, and shows as a faint stipple. At sea, gusts draw it into
/// lace.
CloudGenus humilis_in(const Eddies& at);

/// Ice streams off fronts and thunderheads in long fibres. The cold air behind a front is sinking, and has
/// none.
CloudGenus ice_in(const Eddies& at);

/// Thunderheads stand in the tropics' clusters, and here and there along a front.
Storms storms_in(const Eddies& at);

}  // namespace scarp
