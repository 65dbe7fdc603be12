// A medium is what lies between things: what a stretch of it takes from a ray and adds, and its shadow.
#pragma once

#include <concepts>

#include "scarp/render/lights/atmosphere.hpp"

namespace scarp {

/// A medium changes too slowly to need finding for every sample, so a pixel's samples share a sightline
/// along its central ray. That gives the veil before a distance, which is infinite where nothing is hit.
template <class Air>
concept Medium = requires(const Air& air, const Ray& ray, float distance) {
  { air.sightline(ray, /*begins=*/distance).before(distance) } -> std::convertible_to<Veil>;
  { air.sunlight(ray.origin) } -> std::convertible_to<Rgb>;  // Irradiance across the beam, after its shadow.
  { air.skylight(ray.origin) } -> std::convertible_to<Rgb>;  // The sky's mean radiance on level ground.
};

}  // namespace scarp
