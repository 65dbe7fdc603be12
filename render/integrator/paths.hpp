// The path tracer's core: the light that reaches a matte surface.
//
// Most rays that bounce off terrain reach the sky, whose radiance is known without tracing. So each takes
// that as a control variate, and is then traced with probability p, to add (what is really there - sky) / p.
// This is unbiased for any p above 0. With p = 1 below the estimated skyline and small above it, several
// bounce directions cost about as much as one. The rays wait in a queue, and are traced many at a time.
#pragma once

#include <concepts>
#include <span>
#include <utility>

#include "scarp/render/integrator/bounce_batch.hpp"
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
  { world.dome() } -> std::same_as<const SkyDome&>;
  { world.overcast(point.origin) } -> std::same_as<Overcast>;
  { world.skyline(point) } -> std::same_as<Skyline>;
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

  /// Adds the mean radiance over a point's hemisphere, with the `splitting` of `FirstBounces`.
  void gather(const DiffusePoint& point, const Throughput& throughput, float splitting,
              const Sampler& sampler) {
    const int i = first_.size++;
    const Skyline skyline = world_.skyline(point);
    const Vec2 pick = sampler.stratified(Dimension::bounce);
    first_.normals.set(i, point.normal);
    first_.ups.set(i, world_.up(point));
    first_.turns[i] = pick.x;
    first_.areas[i] = pick.y;
    first_.splittings[i] = splitting;
    first_.northern_sines[i] = skyline.northern;
    first_.southern_sines[i] = skyline.southern;
    first_.lowest_sines[i] = skyline.lowest;
    vertices_[i] = {point.origin + zenith * point.lift, throughput * point.sky_visibility};
    if (first_.size < BounceBatch::capacity) return;
    cast_first();
    if (waiting_.size >= batch) advance();
  }

  /// Adds the radiance that a mirror shows, which is `open_sky` if nothing is in the way.
  void reflect(const DiffusePoint& mirror, const Vec3& direction, const Rgb& open_sky,
               const Throughput& throughput) {
    const Rgb counted = throughput.weight * open_sky;
    const float chance = saturated(100 * brightest(throughput.weight));
    totals_[throughput.slot] += counted;
    if (static_cast<float>(uniform(mix(++stream_))) >= chance) return;
    waiting_.make_room(1);
    waiting_.add({{mirror.origin, direction}, true}, {throughput * (1 / chance), counted / chance, events_});
  }

  /// Follows every path to its end, and gives each slot's sum.
  const std::vector<Rgb>& finish() {
    cast_first();
    while (waiting_.size > 0) advance();
    return totals_;
  }

 private:
  static constexpr std::size_t batch = 1024;

  struct Vertex {
    Vec3 origin;
    Throughput throughput;
  };

  struct Path {
    Throughput throughput;
    Rgb owed;    ///< What to take back from its slot if the ray is blocked.
    int events;  ///< Still allowed.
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

    void add(const RayHit& probe, const Path& path) {
      probes[size] = probe;
      paths[size++] = path;
    }
  };

  /// The items for which a test holds, found with no branch: a random ray defeats their prediction.
  class Chosen {
   public:
    template <class Test>
    Chosen(int count, const Test& test) {
      int size = 0;
      for (int item = 0; item < count; ++item) {
        items_[size] = item;
        size += test(item);
      }
      size_ = size;
    }

    const int* begin() const { return items_.data(); }
    const int* end() const { return begin() + size_; }

   private:
    BounceBatch::Column<int> items_;
    int size_;
  };

  /// Russian roulette by systematic sampling: from a random start, each ray still has just its own chance.
  class Roulette {
   public:
    explicit Roulette(std::uint64_t bits) : sum_(static_cast<int>(bits & (whole - 1))) {}

    int keeps(float chance) {
      sum_ = (sum_ & (whole - 1)) + static_cast<int>(chance * whole);
      return sum_ >> digits & 1;
    }

   private:
    static constexpr int digits = 24;
    static constexpr int whole = 1 << digits;
    int sum_;
  };

  void cast_first() {
    const int most = first_.aim(world_.dome(), world_.sun());
    const int count = std::exchange(first_.size, 0);
    BounceBatch::Column<Overcast> overcasts;
    BounceBatch::Column<int> splits;
    for (int i = 0; i < count; ++i) {
      auto& [origin, throughput] = vertices_[i];
      splits[i] = FirstBounces::rays_for(first_.splittings[i]);
      Rgb sky(0);
      for (int ray = 0; ray < splits[i]; ++ray) sky += world_.dome()[first_.rays[ray].sky_cells[i]];
      const float share = 1 / static_cast<float>(splits[i]);
      overcasts[i] = world_.overcast(origin);
      totals_[throughput.slot] += throughput.weight * overcasts[i].over(sky * share);
      throughput.weight *= share;
    }
    waiting_.make_room(most * count);
    for (int ray = 0; ray < most; ++ray) {
      const BounceBatch::Rays& rays = first_.rays[ray];
      Roulette roulette(mix(++stream_));
      for (const int i :
           Chosen(count, [&](int j) { return roulette.keeps(rays.chances[j]) & (ray < splits[j]); }))
        cast(vertices_[i], rays, i, rays.chances[i], overcasts[i], events_ - 1);
    }
  }

  [[gnu::always_inline]] void cast(const Vertex& from, const BounceBatch::Rays& rays, int i, float chance,
                                   const Overcast& overcast, int events) {
    const Throughput throughput = from.throughput * (1 / chance);
    waiting_.add({{from.origin, rays.directions[i]}},
                 {throughput, throughput.weight * overcast.over(world_.dome()[rays.sky_cells[i]]), events});
  }

  /// Takes every waiting path one step on.
  void advance() {
    std::swap(waiting_, traced_);
    waiting_.size = 0;
    world_.trace(std::span(traced_.probes).first(traced_.size));
    for (std::size_t first = 0; first < traced_.size; first += BounceBatch::capacity) {
      const std::size_t count = std::min<std::size_t>(BounceBatch::capacity, traced_.size - first);
      scatter(std::span(traced_.probes).subspan(first, count), &traced_.paths[first]);
    }
  }

  void scatter(std::span<const RayHit> probes, const Path* paths) {
    const int count = static_cast<int>(probes.size());
    const auto is_blocked = [&](int i) { return probes[i].hit.distance < infinity ? 1 : 0; };
    for (const int i : Chosen(count, is_blocked)) totals_[paths[i].throughput.slot] -= paths[i].owed;
    const Chosen going_on(count, [&](int i) { return std::min(is_blocked(i), paths[i].events); });
    BounceBatch::Column<DiffusePoint> points;
    LaterBounces later;
    for (const int i : going_on) points[later.size++] = world_.bounce(probes[i].ray, probes[i].hit);
    for (int j = 0; j < later.size; ++j) {
      later.normals.set(j, points[j].normal);
      later.ups.set(j, world_.up(points[j]));
      later.albedos[j] = brightest(points[j].albedo);
    }
    later.aim(world_.dome(), world_.sun(), static_cast<std::uint32_t>(mix(++stream_)));
    waiting_.make_room(2 * later.size);

    const int* const sources = going_on.begin();
    const auto throughput_at = [&](int j) { return paths[sources[j]].throughput * points[j].albedo; };
    for (const int j : Chosen(later.size, [&](int k) { return later.sun_cosines[k] > 0 ? 1 : 0; })) {
      const Throughput throughput = throughput_at(j);
      const Rgb light =
          throughput.weight * world_.air().sunlight(points[j].origin) * (later.sun_cosines[j] * (1 / pi));
      totals_[throughput.slot] += light;
      if (light != Rgb(0))
        waiting_.add({{points[j].origin, later.to_sun[j]}, probes[sources[j]].is_mirrored},
                     {throughput, light, 0});
    }

    BounceBatch::Rays& onward = later.rays.front();
    Roulette roulette(mix(++stream_));
    const Chosen kept(later.size, [&](int j) {
      const Throughput throughput = throughput_at(j) * points[j].sky_visibility;
      totals_[throughput.slot] +=
          throughput.weight * world_.overcast(points[j].origin).over(world_.dome()[onward.sky_cells[j]]);
      if (probes[sources[j]].is_mirrored) onward.chances[j] = 1;
      return roulette.keeps(onward.chances[j]);
    });
    for (const int j : kept) {
      const DiffusePoint& point = points[j];
      cast({point.origin + zenith * point.lift, throughput_at(j) * point.sky_visibility}, onward, j,
           onward.chances[j], world_.overcast(point.origin), paths[sources[j]].events - 1);
    }
  }

  const Traced& world_;
  int events_;
  std::vector<Rgb> totals_;
  std::uint64_t stream_;
  FirstBounces first_;
  BounceBatch::Column<Vertex> vertices_;  ///< Those of `first_`.
  Queue waiting_;
  Queue traced_;
};

}  // namespace scarp
