// The one path tracer. Mountains, globes and shadowed maps differ only in their world and their ray
// generator.
#pragma once

#include "scarp/render/maths/sample.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/world/traced_plane.hpp"
#include "scarp/render/world/traced_planet.hpp"

namespace scarp {

/// Where a view's rays come from. A place is in pixels from the picture's top left corner.
class RayGenerator {
 public:
  virtual ~RayGenerator() = default;

  virtual Ray ray(const Vec2& place) const = 0;
  virtual void rays(const SamplePacket& packet, Packet<Ray>& rays) const {
    for (int lane = 0; lane < packet.count; ++lane) rays[lane] = ray(packet.lanes[lane].place);
  }
  virtual RayCone cone() const = 0;

  /// Whether no ray through the pixel can meet anything but air, so that it needs no samples.
  virtual bool is_clear(Pixel pixel) const = 0;

  /// What shows where a ray meets nothing.
  virtual Sample backdrop(const Vec2& place, const Ray& ray) const = 0;

  /// The ray as the air meets it.
  virtual PrimaryRay primary_ray(const Vec2& place) const { return {ray(place), cone()}; }
};

/// All that the integrator takes from a scene's [image].
struct PathSampling {
  int bounces;
  PixelFilter filter;
  std::uint64_t seed;
};

/// The world and the ray generator must outlast it.
TileSampler path_traced(const TracedPlane& world, const RayGenerator& generator, const PathSampling& sampling,
                        const Tile& tile);
TileSampler path_traced(const TracedPlanet& world, const RayGenerator& generator,
                        const PathSampling& sampling, const Tile& tile);

}  // namespace scarp
