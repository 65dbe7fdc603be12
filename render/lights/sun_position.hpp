// Where the sun stands at a time and a place on the Earth.
#pragma once

#include "scarp/core/geo/frame.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// Degrees.
struct SolarPosition {
  double azimuth;  ///< Clockwise from true north.
  double elevation;
};

/// By the low-precision series of Meeus (1998), which are good to 0.01° for some centuries about 2000. The
/// elevation is as it is seen, through air of usual density.
SolarPosition sun_position(Moment time, LonLat place);

}  // namespace scarp
