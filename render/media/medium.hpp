// A medium is what lies between things: what a stretch of it takes from a ray and adds, and its shadow.
#pragma once

#include <concepts>

#include "scarp/render/lights/atmosphere.hpp"
#include "scarp/render/maths/camera.hpp"

namespace scarp {

/// A pixel's central ray.
struct PrimaryRay {
  Ray ray{Vec3(0), zenith};
  RayCone cone;
  float begins = 0;     ///< How far along it the air starts.
  float jitter = 0.5f;  ///< From 0 to 1, and unlike its neighbours', so that steps leave no bands.
  bool has_sky = true;  ///< Behind everything, and with the clear air's light in it already.
};

/// A medium changes too slowly to need finding for every sample, so a pixel's samples share a sightline. That
/// gives the segment before a distance, which is infinite where nothing is hit.
template <class Air>
concept Medium = requires(const Air& air, typename Air::Sightline line, const PrimaryRay& primary,
                          float distance) {
  requires std::constructible_from<typename Air::Sightline, const Air&>;
  line.aim(primary);
  { line.before(distance) } -> std::convertible_to<MediumSegment>;
  {
    air.sunlight(primary.ray.origin)
    } -> std::convertible_to<Rgb>;  // Irradiance across the beam, after its shadow.
  {
    air.skylight(primary.ray.origin)
    } -> std::convertible_to<Rgb>;  // The sky's mean radiance on level ground.
};

}  // namespace scarp
