// The path tracer's core: the light that reaches a matte surface.
//
// Most rays that bounce off terrain reach the sky, whose radiance is known without tracing. So each takes
// that as a control variate, and is then traced with probability p, to add (what is really there - sky) / p.
// This is unbiased for any p above 0. With p = 1 below the estimated skyline and small above it, several
// bounce directions cost about as much as one. The rays wait in a queue, and are traced many at a time.
#pragma once

#include <concepts>
#include <span>

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/media/medium.hpp"
#include "scarp/render/shapes/mesh.hpp"
#include "scarp/render/world/interaction.hpp"

namespace scarp {

template <class Traced>
concept DiffuseWorld = requires(const Traced& world, const DiffusePoint& point, const Ray& ray,
                                const Hit& hit, std::span<RayHit> probes) {
  { world.sun() } -> std::convertible_to<SunDisc>;
  requires Medium<std::remove_cvref_t<decltype(world.air())>>;
  { world.ambient(point, ray.direction) } -> std::convertible_to<Rgb>;  // Radiance if nothing is hit.
  { world.skyline(point).clearance(ray.direction) } -> std::same_as<float>;
  { world.up(point) } -> std::convertible_to<Vec3>;
  { world.mesh() } -> std::same_as<const Mesh&>;
  world.trace(probes);
  { world.bounce(ray, hit) } -> std::same_as<DiffusePoint>;
};

/// The sun's part of the light on points that the camera sees: times the albedo, it is radiance.
template <DiffuseWorld Traced>
Packet<Rgb> sunlit(const Traced& world, const Packet<DiffusePoint>& points, SamplePacket& samples) {
  Packet<Ray> rays;
  Packet<Rgb> light;
  for (int lane = 0; lane < samples.count; ++lane) {
    if (!points[lane]) continue;
    const SunDisc& sun = world.sun();
    const Vec3 direction =
        sun.radius() > 0 ? sun.direction(samples.in_lane(lane).stratified(Dimension::sun)) : sun.centre();
    const float cosine = direction.dot(points[lane]->normal);
    light[lane] = cosine > 0 ? world.air().sunlight(points[lane]->origin) * (cosine / pi) : Rgb(0);
    if (light[lane] != Rgb(0)) rays[lane] = Ray{points[lane]->origin, direction};
  }
  const auto blocked = world.mesh().occluded(rays);
  for (int lane = 0; lane < samples.count; ++lane) {
    if (blocked[lane]) light[lane] = Rgb(0);
  }
  return light;
}

/// Which sum a path's light goes to, and how much of it arrives there.
struct Throughput {
  int slot;
  Rgb weight;

  Throughput operator*(const Rgb& share) const { return {slot, weight * share}; }
  Throughput operator*(float share) const { return {slot, weight * share}; }
};

/// Sums the rest of the light, from the sky and from other surfaces, in some slots.
template <DiffuseWorld Traced>
class PathQueue {
 public:
  /// A path scatters at most `events` times.
  PathQueue(const Traced& world, int events, std::size_t slots, std::uint64_t seed)
      : world_(world), events_(events), totals_(slots, Rgb(0)), stream_(seed) {}

  /// Adds the mean radiance over a point's hemisphere. `splitting` is the bounce directions to spend: above 1
  /// it is rounded, and below 1 it is how often the one direction is traced.
  void gather(DiffusePoint point, const Throughput& throughput, float splitting, const Sampler& sampler) {
    point.origin.z += point.lift;
    const int rays = std::clamp(static_cast<int>(splitting), 1, static_cast<int>(turns.size()));
    const float share = 1 / static_cast<float>(rays);
    const Frame frame = Frame::around(point.normal);
    const auto skyline = world_.skyline(point);
    // One direction in each sector, each at its own shift in radius, so that all stay stratified.
    const Vec2 pick = sampler.stratified(Dimension::bounce);
    const Vec2& turn = turns[rays - 1];
    Vec2 heading = on_circle(pick.x * share);
    float area = pick.y;
    waiting_.make_room(rays);
    for (int ray = 0; ray < rays; ++ray) {
      const Vec3 direction = frame.to_world(cosine_direction(heading, area));
      cast(point, direction, world_.ambient(point, direction), throughput * (share * point.sky_visibility),
           std::max(chance_to_trace(skyline.clearance(direction)) * std::min(splitting, 1.f), least_chance),
           events_ - 1);
      heading = {heading.x * turn.x - heading.y * turn.y, heading.x * turn.y + heading.y * turn.x};
      area += golden_turn;
      area -= std::floor(area);
    }
    if (waiting_.size >= batch) advance();
  }

  /// Adds the radiance that a mirror shows, which is `open_sky` if nothing is in the way.
  void reflect(const DiffusePoint& mirror, const Vec3& direction, const Rgb& open_sky,
               const Throughput& throughput) {
    waiting_.make_room(1);
    cast(mirror, direction, open_sky, throughput, saturated(100 * brightest(throughput.weight)), events_,
         true);
  }

  /// Follows every path to its end, and gives each slot's sum.
  const std::vector<Rgb>& finish() {
    while (waiting_.size > 0) advance();
    return totals_;
  }

 private:
  static constexpr std::size_t batch = 1024;
  static constexpr float least_chance = 0.18f;  // A rarer correction shows as a black speck.
  static constexpr std::array turns = {Vec2(1, 0), Vec2(-1, 0), Vec2(-0.5f, 0.8660254f), Vec2(0, 1)};

  struct Path {
    Throughput throughput;
    Rgb control;  ///< The radiance already counted, which is wrong if the ray is blocked.
    int events;   ///< Still allowed.
  };

  struct Queue {
    std::vector<RayHit> probes;
    std::vector<Path> paths;
    std::size_t size = 0;

    void make_room(std::size_t more) {
      if (size + more <= paths.size()) return;
      probes.resize(2 * (size + more));
      paths.resize(2 * (size + more));
    }
  };

  /// A clamp with no branch, since a random ray defeats their prediction.
  static float between(float low, float x, float high) {
    return (std::abs(x - low) - std::abs(x - high) + (low + high)) / 2;
  }

  /// How often to trace a ray that clears the estimated skyline by this much.
  static float chance_to_trace(float clearance) { return between(least_chance, 1.24f - 4 * clearance, 1); }

  float random() {
    return static_cast<float>(static_cast<int>(mix(stream_ += 0x9e3779b97f4a7c15) >> 40)) * 0x1p-24f;
  }

  /// Writes the ray whether or not it is kept: a branch on a random number costs more.
  [[gnu::always_inline]] void cast(const DiffusePoint& from, const Vec3& direction, const Rgb& control,
                                   const Throughput& throughput, float chance, int events,
                                   bool is_mirrored = false) {
    totals_[throughput.slot] += throughput.weight * control;
    waiting_.probes[waiting_.size] = {{from.origin, direction}, is_mirrored};
    waiting_.paths[waiting_.size] = {throughput * (1 / chance), control, events};
    waiting_.size += random() < chance ? 1 : 0;
  }

  /// Takes every waiting path one step on.
  void advance() {
    std::swap(waiting_, traced_);
    waiting_.size = 0;
    world_.trace(std::span(traced_.probes).first(traced_.size));
    std::vector<std::size_t> scattered(traced_.size);
    std::size_t count = 0;
    for (std::size_t i = 0; i < traced_.size; ++i) {
      const auto& [throughput, control, events] = traced_.paths[i];
      const int is_blocked = traced_.probes[i].hit.distance < infinity ? 1 : 0;
      totals_[throughput.slot] -= throughput.weight * control * static_cast<float>(is_blocked);
      scattered[count] = i;
      count += std::min(is_blocked, events);
    }
    waiting_.make_room(2 * count);
    for (const std::size_t i : std::span(scattered).first(count)) {
      const DiffusePoint next = world_.bounce(traced_.probes[i].ray, traced_.probes[i].hit);
      scatter(next, traced_.paths[i].throughput * next.albedo, traced_.paths[i].events - 1,
              traced_.probes[i].is_mirrored);
    }
  }

  void scatter(DiffusePoint point, const Throughput& throughput, int events, bool is_mirrored) {
    const Vec2 heading = on_circle(random());
    const float area = random();
    const Vec3 to_sun = world_.sun().direction(heading, area);
    const Rgb sunlight =
        world_.air().sunlight(point.origin) * (std::max(to_sun.dot(point.normal), 0.f) * (1 / pi));
    cast(point, to_sun, sunlight, throughput, saturated(1e6f * brightest(sunlight)), 0, is_mirrored);
    point.origin.z += point.lift;
    // So little light is left that the skyline is not worth looking up. Low rays off bright ground matter
    // most, and so does the glare round the sun.
    const Vec3 onward = Frame::around(point.normal).to_world(cosine_direction(heading, area));
    const float low = between(0, 1.3f - 1.7f * onward.dot(world_.up(point)), 1) *
                      saturated(squared(2 * brightest(point.albedo)));
    const float glare = between(0, 4 * onward.dot(to_sun) - 2.6f, 1);
    cast(point, onward, world_.ambient(point, onward), throughput * point.sky_visibility,
         is_mirrored ? 1 : std::max({least_chance, low, glare}), events);
  }

  const Traced& world_;
  int events_;
  std::vector<Rgb> totals_;
  std::uint64_t stream_;
  Queue waiting_;
  Queue traced_;
};

}  // namespace scarp
