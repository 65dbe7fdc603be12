#include "scarp/render/integrator/integrator.hpp"

#include <utility>
#include <vector>

#include "scarp/render/integrator/paths.hpp"
#include "scarp/render/integrator/water_look.hpp"

namespace scarp {
namespace {

template <class Place>
concept TracedWorld = DiffuseWorld<Place> &&
    requires(const Place& world, const Ray& ray, const std::optional<Hit>& hit, const LitPoint& point) {
  { world.see(ray, hit, Beam()) } -> std::same_as<std::optional<Sight>>;
  { world.sky(point, ray.direction) } -> std::convertible_to<Rgb>;  // As a mirror shows it.
  { world.coat() } -> std::same_as<const Coat&>;
};

// Bounce directions for a surface that the camera sees. Bright ground lights itself, and needs more. So does
// shade, where no sunlight hides their noise. Haze hides the noise of distant ground, and so does the gloom
// among trees.
constexpr float effort_for_white = 4.5f;
constexpr float effort_in_shade = 1;
constexpr float effort_in_sun = 0.2f;
constexpr float effort_in_haze = 0.2f;

float effort_for(const Rgb& weight, bool is_shaded) {
  return std::max(effort_for_white * brightest(weight), is_shaded ? effort_in_shade : effort_in_sun);
}

float clearness(const Veil& air) { return std::clamp(2 * air.transmittance.y - 0.6f, effort_in_haze, 1.f); }

/// A uniform number as an offset from a pixel's centre.
float spread(PixelFilter filter, float uniform) {
  if (filter == PixelFilter::box) return uniform - 0.5f;
  return std::copysign(1 - std::sqrt(1 - std::abs(2 * uniform - 1)), uniform - 0.5f);
}

/// From 0 to 1, and evenly spread over any few pixels, by the plastic ratio (Roberts, 2018).
float dither(Pixel pixel) {
  const double place = 0.7548776662 * pixel.column + 0.5698402910 * pixel.row;
  return static_cast<float>(place - std::floor(place));
}

/// Sums the samples of one tile, a packet at a time.
template <TracedWorld Place>
class Integrator {
 public:
  Integrator(const Place& world, const Lens& lens, const Sampling& sampling, const Tile& tile, SampleRun run)
      : world_(world),
        lens_(lens),
        beam_(lens.beam()),
        tile_(tile),
        sums_(tile.size.area()),
        paths_(world, sampling.bounces, tile.size.area(),
               hash(sampling.seed + run.first, tile.left, tile.top)),
        sightline_(world.air()) {}

  void add(SamplePacket& packet) {
    Packet<Ray> rays;
    for (int lane = 0; lane < packet.count; ++lane) rays[lane] = lens_.ray(packet.lanes[lane].place);
    const Packet<Hit> hits = world_.mesh().intersect(rays);
    Packet<Sight> sights;
    for (int lane = 0; lane < packet.count; ++lane) sights[lane] = world_.see(*rays[lane], hits[lane], beam_);
    // A loop of its own, since the processor stalls on copying what it has only just stored in parts.
    Packet<LitPoint> points;
    const bool is_lit = world_.coat().style->is_lit;
    for (int lane = 0; is_lit && lane < packet.count; ++lane) {
      if (sights[lane]) points[lane] = sights[lane]->point;
    }
    const Packet<Rgb> sunlight = sunlit(world_, points, packet);
    Packet<Underwater> dives;
    bool has_dive = false;
    for (int lane = 0; lane < packet.count; ++lane) {
      const int pixel = packet.lanes[lane].pixel;
      const std::optional<Sight>& sight = sights[lane];
      if (!sight) {
        sums_[pixel].add(
            missed(pixel, packet.lanes[lane].place, hits[lane] ? hits[lane]->distance : infinity), 1);
      } else if (!is_lit) {
        const LitPoint& point = sight->point;
        sums_[pixel].add(Sample::of_surface(point.albedo, point.normal, point.albedo, sight->distance), 1);
      } else if (sight->water) {
        dives[lane] = add_water(pixel, *rays[lane], *sight, *sunlight[lane], packet.in_lane(lane));
        has_dive |= dives[lane].has_value();
      } else {
        add_ground(pixel, *sight, *sunlight[lane], packet.in_lane(lane));
      }
    }
    if constexpr (requires { world_.depth_at(zenith); }) {
      if (has_dive) add_beds(dives, packet);
    }
  }

  /// What shows where no surface does: the backdrop, through `distance` of air.
  Sample missed(int pixel, const Vec2& place, float distance) {
    const Veil air = air_before(pixel, distance);
    const Sample behind = lens_.backdrop(place, lens_.ray(place));
    const Rgb radiance = air.over(behind.radiance);
    return {{std::max(radiance.x, 0.f), std::max(radiance.y, 0.f), std::max(radiance.z, 0.f)},
            blend(behind.alpha, 1.f, air.cover)};
  }

  /// Each pixel's sum.
  const std::vector<Sample>& finish() {
    const std::vector<Rgb>& bounced = paths_.finish();
    for (std::size_t pixel = 0; pixel < sums_.size(); ++pixel) sums_[pixel].radiance += bounced[pixel];
    return sums_;
  }

 private:
  /// A ray that goes on under the surface.
  struct Underwater {
    Ray ray;
    float reach;
    Rgb glow;  ///< Already counted, which is wrong where a bed shows.
    Tally tally;
    float footprint;
  };

  using Air = std::remove_cvref_t<decltype(std::declval<Place>().air())>;

  Veil air_before(int pixel, float distance) {
    if (std::exchange(sightline_pixel_, pixel) != pixel) {
      Gaze gaze = lens_.gaze(tile_.pixel(pixel).centre());
      gaze.jitter = dither(tile_.pixel(pixel));
      sightline_.aim(gaze);
    }
    return sightline_.before(distance);
  }

  /// The air, and then any line that is drawn on the surface.
  Veil veil_before(int pixel, const Sight& sight) {
    const Veil air = air_before(pixel, sight.distance);
    return {air.transmittance * (1 - sight.inked), air.over(sight.ink * sight.inked)};
  }

  void add_ground(int pixel, const Sight& sight, const Rgb& sunlight, const Sampler& sampler) {
    const LitPoint& point = sight.point;
    const Veil veil = veil_before(pixel, sight);
    sums_[pixel].add(
        Sample::of_surface(veil.over(point.albedo * sunlight), point.normal, point.albedo, sight.distance),
        1);
    const float effort = effort_for(point.albedo, sunlight == Rgb(0)) * clearness(veil) *
                         squared(std::min(point.openness, 1.f));
    paths_.gather(point, {pixel, veil.transmittance * point.albedo},
                  std::clamp(effort, Place::least_effort, Place::most_effort), sampler);
  }

  std::optional<Underwater> add_water(int pixel, const Ray& ray, const Sight& sight, const Rgb& sunlight,
                                      const Sampler& sampler) {
    const LitPoint& point = sight.point;
    const WaterLight light{world_.sun(),
                           sunlight == Rgb(0) ? Rgb(0) : Rgb(world_.air().sunlight(point.origin)),
                           sunlight + world_.air().skylight(point.origin)};
    const WaterLook look =
        look_at_water(world_.coat().water, ray, sight, light, sampler.stratified(Choice::ripple));
    const Veil veil = veil_before(pixel, sight);
    const Tally tally{pixel, veil.transmittance};
    sums_[pixel].add(Sample::of_surface(veil.over(look.glint + look.glow * (1 - look.reflectance)),
                                        look.normal, sight.water->body, sight.distance),
                     1);
    const Rgb sky = world_.sky(point, look.mirrored);
    if (sight.water->kind == WaterCrossing::Kind::distant) {
      sums_[pixel].radiance += tally.weight * sky * look.reflectance;
      return std::nullopt;
    }
    paths_.reflect(point, look.mirrored, sky, tally * look.reflectance);
    if (sight.water->kind == WaterCrossing::Kind::stream) return std::nullopt;
    return Underwater{look.below, look.reach, look.glow, tally * (1 - look.reflectance),
                      beam_.footprint(sight.distance)};
  }

  void add_beds(const Packet<Underwater>& dives, SamplePacket& packet) {
    Packet<Ray> rays;
    float reach = 0;
    for (int lane = 0; lane < packet.count; ++lane) {
      if (!dives[lane]) continue;
      rays[lane] = dives[lane]->ray;
      reach = std::max(reach, dives[lane]->reach);
    }
    const Packet<Hit> hits = world_.mesh().intersect(rays, reach);
    Packet<LitPoint> beds;
    for (int lane = 0; lane < packet.count; ++lane) {
      if (!hits[lane] || hits[lane]->distance > dives[lane]->reach) continue;
      if (!world_.is_bed(*rays[lane], *hits[lane])) continue;
      beds[lane] = world_.ground_at(*rays[lane], *hits[lane], dives[lane]->footprint);
    }
    const Packet<Rgb> sunlight = sunlit(world_, beds, packet);
    for (int lane = 0; lane < packet.count; ++lane) {
      if (!beds[lane]) continue;
      const LitPoint& bed = *beds[lane];
      const Tally tally = dives[lane]->tally * bed_visibility(world_.coat().water, hits[lane]->distance,
                                                              world_.depth_at(bed.origin));
      sums_[tally.pixel].radiance += tally.weight * (bed.albedo * *sunlight[lane] - dives[lane]->glow);
      paths_.gather(bed, tally * bed.albedo, std::min(effort_for(tally.weight * bed.albedo, false), 1.f),
                    packet.in_lane(lane));
    }
  }

  const Place& world_;
  const Lens& lens_;
  Beam beam_;
  Tile tile_;
  std::vector<Sample> sums_;
  Paths<Place> paths_;
  typename Air::Sightline sightline_;
  int sightline_pixel_ = -1;
};

template <TracedWorld Place>
Grid<Sample> tile_means(const Place& world, const Lens& lens, const Sampling& sampling, const Tile& tile,
                        SampleRun run) {
  Grid<Sample> means(tile.size);
  Integrator<Place> integrator(world, lens, sampling, tile, run);
  std::vector<int> traced;
  std::vector<Sampler> samplers;
  samplers.reserve(tile.size.area());  // The packet points into it.
  SamplePacket packet;
  for (int index = 0; index < std::ssize(means.values()); ++index) {
    const Pixel pixel = tile.pixel(index);
    if (lens.is_clear(pixel)) {
      means.values()[index] = integrator.missed(index, pixel.centre(), infinity);
      continue;
    }
    traced.push_back(index);
    Sampler& sampler = samplers.emplace_back(sampling.seed, pixel.column, pixel.row);
    for (int sample = run.first; sample < run.first + run.count; ++sample) {
      sampler.start(sample);
      const Vec2 pick = sampler.stratified(Choice::film);
      const Vec2 offset(spread(sampling.filter, pick.x), spread(sampling.filter, pick.y));
      packet.lanes[packet.count] = {&sampler, sample, index, pixel.centre() + offset};
      if (++packet.count < packet_size) continue;
      integrator.add(packet);
      packet.count = 0;
    }
  }
  if (packet.count > 0) integrator.add(packet);
  const std::vector<Sample>& sums = integrator.finish();
  // Divided, not scaled, so that full coverage comes to exactly 1.
  const auto count = static_cast<float>(run.count);
  for (const int index : traced) {
    const Sample& sum = sums[index];
    means.values()[index] = {sum.radiance / count, sum.alpha / count, sum.normal / count,
                             sum.albedo / count,   sum.depth / count, sum.solid / count};
  }
  return means;
}

}  // namespace

Grid<Sample> path_traced(const Landform& world, const Lens& lens, const Sampling& sampling, const Tile& tile,
                         SampleRun run) {
  return tile_means(world, lens, sampling, tile, run);
}

Grid<Sample> path_traced(const Globe& world, const Lens& lens, const Sampling& sampling, const Tile& tile,
                         SampleRun run) {
  return tile_means(world, lens, sampling, tile, run);
}

}  // namespace scarp
