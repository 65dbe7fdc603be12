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
  float bend = 0;       ///< Over a curved planet it rises by this, times the square of the distance.

  Vec3 at(float distance) const { return ray.at(distance) + zenith * (bend * squared(distance)); }

  /// Its first stretch in a box that ends beyond `from`.
  Span next_in(const Box& box, float from) const {
    if (bend == 0) return from > 0 ? Span() : box.clip(ray);
    const auto below = [&](float z) {
      const double rise = ray.direction.z;
      const double root = std::sqrt(std::max(rise * rise - 4.0 * bend * (ray.origin.z - z), 0.0));
      return Span{static_cast<float>((-rise - root) / (2 * bend)),
                  static_cast<float>((root - rise) / (2 * bend))};
    };
    const Span over = Box{{box.min.x, box.min.y, -infinity}, {box.max.x, box.max.y, infinity}}.clip(ray);
    const Span top = below(box.max.z);
    const Span base = below(box.min.z);
    // It may sink out through the base, and come up again beyond the horizon.
    const Span span = base.empty()        ? top
                      : from < base.enter ? Span{top.enter, base.enter}
                                          : Span{base.leave, top.leave};
    return {std::max({span.enter, over.enter, from}), std::min(span.leave, over.leave)};
  }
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
