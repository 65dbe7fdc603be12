#include "scarp/render/integrator/integrator.hpp"

#include <vector>

#include "scarp/render/integrator/crevices.hpp"
#include "scarp/render/integrator/filter_cells.hpp"
#include "scarp/render/integrator/paths.hpp"
#include "scarp/render/integrator/water_scattering.hpp"
#include "scarp/render/maths/lattice_rule.hpp"

namespace scarp {
namespace {

template <class Traced>
concept TracedWorld = DiffuseWorld<Traced> &&
    requires(const Traced& world, const Ray& ray, const std::optional<Hit>& hit, const DiffusePoint& point,
             Packet<Ray>& rays) {
  { world.first_hits(rays) } -> std::same_as<Packet<Hit>>;
  { world.see(ray, hit, RayCone()) } -> std::same_as<std::optional<SurfaceInteraction>>;
  { world.sky(point, ray.direction) } -> std::convertible_to<Rgb>;  // As a mirror shows it.
  { world.material() } -> std::same_as<const TerrainMaterial&>;
};

// Bounce directions for a surface that the camera sees. Bright ground lights itself, and needs more. So does
// shade, where no sunlight hides their noise. Haze hides the noise of distant ground, and so does the gloom
// among trees.
constexpr float effort_for_white = 5;
constexpr float effort_in_shade = 3;
constexpr float effort_in_sun = 0.4f;
constexpr float effort_in_haze = 0.2f;

constexpr float bed_blur = 3.5f;  // Of the way under water, for each unit of the slope of its waves.

float effort_for(const Rgb& weight, bool is_shaded) {
  return std::max(effort_for_white * brightest(weight), is_shaded ? effort_in_shade : effort_in_sun);
}

float clearness(const MediumSegment& air) {
  return std::clamp(2 * air.transmittance.y - 0.6f, effort_in_haze, 1.f);
}

/// From 0 to 1, and evenly spread over any few pixels, by the plastic ratio (Roberts, 2018). A thin cloud
/// would show that lattice's harmonics as a weave, so a little chance breaks them up.
float dither(Pixel pixel) {
  constexpr double chance = 0.45;
  const double place = 0.7548776662 * pixel.column + 0.5698402910 * pixel.row +
                       chance * uniform(hash(pixel.row, pixel.column));
  return static_cast<float>(place - std::floor(place));
}

/// The air before each square of a tile, which is found once however many runs of samples there are.
template <Medium Air>
class Sightlines {
 public:
  Sightlines(const Air& air, const RayGenerator& generator, const FilterCells& footprints)
      : air_(air), generator_(generator), footprints_(footprints), lines_(footprints.squares().size.area()) {}

  MediumSegment before(int square, float distance) {
    std::optional<typename Air::Sightline>& line = lines_[square];
    if (!line)
      line.emplace(aimed(footprints_.place(square, Vec2(0.5f)), footprints_.squares().pixel(square)));
    return line->before(distance);
  }

  MediumSegment before_backdrop(Pixel pixel) const { return aimed(pixel.centre(), pixel).before(infinity); }

 private:
  typename Air::Sightline aimed(const Vec2& place, Pixel pixel) const {
    PrimaryRay primary = generator_.primary_ray(place);
    primary.jitter = dither(pixel);
    typename Air::Sightline line(air_);
    line.aim(primary);
    return line;
  }

  const Air& air_;
  const RayGenerator& generator_;
  FilterCells footprints_;
  std::vector<std::optional<typename Air::Sightline>> lines_;
};

template <class Traced>
using SightlinesIn = Sightlines<std::remove_cvref_t<decltype(std::declval<Traced>().air())>>;

Sample seen_through(const MediumSegment& air, const Sample& backdrop) {
  return {air.over(backdrop.radiance), blend(backdrop.alpha, 1.f, air.cover)};
}

/// Finds the value of samples, a packet at a time, and adds each to its slot.
template <TracedWorld Traced>
class Integrator {
 public:
  Integrator(const Traced& world, const RayGenerator& generator, SightlinesIn<Traced>& air, int bounces,
             std::size_t slots, std::uint64_t seed)
      : world_(world),
        generator_(generator),
        air_(air),
        beam_(generator.cone()),
        sums_(slots),
        paths_(world, bounces, slots, seed) {}

  void add(SamplePacket& packet) {
    Packet<Ray> rays;
    generator_.rays(packet, rays);
    const Packet<Hit> hits = world_.first_hits(rays);
    Packet<SurfaceInteraction> sights;
    // Made in place, since the processor stalls on copying what it has only just stored in parts.
    for (int lane = 0; lane < packet.count; ++lane)
      new (&sights[lane]) auto(world_.see(*rays[lane], hits[lane], beam_));
    Packet<DiffusePoint> points;
    const bool is_lit = world_.material().style->is_lit;
    for (int lane = 0; is_lit && lane < packet.count; ++lane) {
      if (sights[lane]) points[lane] = sights[lane]->point;
    }
    const Packet<Rgb> sunlight = sunlit(world_, points, packet);
    if constexpr (std::same_as<Traced, TracedPlane>) shade_crevices(world_, sights, sunlight, packet);
    Packet<Underwater> dives;
    bool has_dive = false;
    for (int lane = 0; lane < packet.count; ++lane) {
      const Lane& own = packet.lanes[lane];
      const std::optional<SurfaceInteraction>& interaction = sights[lane];
      if (!interaction) {
        const MediumSegment air = air_.before(own.square, hits[lane] ? hits[lane]->distance : infinity);
        sums_[own.slot].add(seen_through(air, generator_.backdrop(own.place, generator_.ray(own.place))), 1);
      } else if (!is_lit) {
        const DiffusePoint& point = interaction->point;
        sums_[own.slot].add(
            Sample::of_surface(point.albedo, point.normal, point.albedo, interaction->distance), 1);
      } else if (interaction->water) {
        dives[lane] = add_water(own, *rays[lane], *interaction, *sunlight[lane], packet.in_lane(lane));
        has_dive |= dives[lane].has_value();
      } else {
        add_ground(own, *interaction, *sunlight[lane], packet.in_lane(lane));
      }
    }
    if constexpr (requires { world_.depth_at(zenith); }) {
      if (has_dive) add_beds(dives, packet);
    }
  }

  /// Each slot's sum.
  const std::vector<Sample>& finish() {
    const std::vector<Rgb>& bounced = paths_.finish();
    for (std::size_t slot = 0; slot < sums_.size(); ++slot) sums_[slot].radiance += bounced[slot];
    return sums_;
  }

 private:
  using Lane = SamplePacket::Lane;

  /// A ray that goes on under the surface.
  struct Underwater {
    Ray ray;
    float reach;
    Rgb glow;  ///< Already counted, which is wrong where a bed shows.
    Throughput throughput;
    float footprint;
  };

  void add_ground(const Lane& own, const SurfaceInteraction& interaction, const Rgb& sunlight,
                  const Sampler& sampler) {
    const DiffusePoint& point = interaction.point;
    const MediumSegment segment = air_.before(own.square, interaction.distance);
    sums_[own.slot].add(Sample::of_surface(segment.over(point.albedo * sunlight), point.normal, point.albedo,
                                           interaction.distance),
                        1);
    const float splitting = effort_for(point.albedo, sunlight == Rgb(0)) * clearness(segment) *
                            squared(std::min(point.sky_visibility, 1.f));
    paths_.gather(point, {own.slot, segment.transmittance * point.albedo},
                  std::clamp(splitting, Traced::least_splitting, Traced::most_splitting), sampler);
  }

  std::optional<Underwater> add_water(const Lane& own, const Ray& ray, const SurfaceInteraction& interaction,
                                      const Rgb& sunlight, const Sampler& sampler) {
    const DiffusePoint& point = interaction.point;
    const WaterLight light{world_.sun(),
                           sunlight == Rgb(0) ? Rgb(0) : Rgb(world_.air().sunlight(point.origin)),
                           sunlight + world_.air().skylight(point.origin)};
    const WaterScattering look = scatter_at_water(world_.material().water, ray, interaction, light,
                                                  sampler.stratified(Dimension::ripple));
    const MediumSegment segment = air_.before(own.square, interaction.distance);
    const float froth = interaction.water->foam;
    const Throughput throughput{own.slot, segment.transmittance * (1 - froth)};
    const Rgb radiance = blend(look.glint + look.glow * (1 - look.reflectance),
                               foam * interaction.water->foam_light * light.diffuse, froth);
    sums_[own.slot].add(Sample::of_surface(segment.over(radiance), look.normal,
                                           blend(interaction.water->body, foam, froth), interaction.distance),
                        1);
    const Rgb sky = world_.sky(point, look.mirrored);
    if (interaction.water->kind == WaterCrossing::Kind::distant) {
      sums_[own.slot].radiance += throughput.weight * sky * look.reflectance;
      return std::nullopt;
    }
    paths_.reflect(point, look.mirrored, sky, throughput * look.reflectance);
    if (interaction.water->kind == WaterCrossing::Kind::stream) return std::nullopt;
    return Underwater{look.below, look.reach, look.glow, throughput * (1 - look.reflectance),
                      beam_.footprint(interaction.distance)};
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
    Packet<DiffusePoint> beds;
    for (int lane = 0; lane < packet.count; ++lane) {
      if (!hits[lane] || hits[lane]->distance > dives[lane]->reach) continue;
      if (!world_.is_bed(*rays[lane], *hits[lane])) continue;
      const float blur = bed_blur * world_.material().water.waves() * hits[lane]->distance;
      beds[lane] = world_.ground_at(*rays[lane], *hits[lane], dives[lane]->footprint + blur);
    }
    const Packet<Rgb> sunlight = sunlit(world_, beds, packet);
    for (int lane = 0; lane < packet.count; ++lane) {
      if (!beds[lane]) continue;
      const DiffusePoint& bed = *beds[lane];
      const Throughput throughput =
          dives[lane]->throughput *
          bed_visibility(world_.material().water, hits[lane]->distance, world_.depth_at(bed.origin));
      sums_[throughput.slot].radiance +=
          throughput.weight * (bed.albedo * *sunlight[lane] - dives[lane]->glow);
      paths_.gather(bed, throughput * bed.albedo,
                    std::min(effort_for(throughput.weight * bed.albedo, false), 1.f), packet.in_lane(lane));
    }
  }

  const Traced& world_;
  const RayGenerator& generator_;
  SightlinesIn<Traced>& air_;
  RayCone beam_;
  std::vector<Sample> sums_;
  PathQueue<Traced> paths_;
};

template <TracedWorld Traced>
class TileTracer {
 public:
  TileTracer(const Traced& world, const RayGenerator& generator, const PathSampling& sampling,
             const Tile& tile)
      : world_(world),
        generator_(generator),
        sampling_(sampling),
        tile_(tile),
        footprints_(tile, sampling.filter),
        air_(world.air(), generator, footprints_),
        backdrops_(tile.size.area()) {
    for (int index = 0; index < std::ssize(backdrops_); ++index) {
      const Pixel pixel = tile.pixel(index);
      if (generator.is_clear(pixel))
        backdrops_[index] = seen_through(air_.before_backdrop(pixel),
                                         generator.backdrop(pixel.centre(), generator.ray(pixel.centre())));
    }
    for (int square = 0; square < static_cast<int>(footprints_.squares().size.area()); ++square) {
      bool is_needed = false;
      footprints_.for_pixels_of(square, [&](int pixel, int /*corner*/) { is_needed |= !backdrops_[pixel]; });
      if (is_needed) squares_.push_back(square);
    }
  }

  Grid<Sample> operator()(SampleRun run) {
    // Under a box filter, a square's samples all weigh the same, and can share a slot.
    const int slots_each = sampling_.filter == PixelFilter::box ? 1 : run.count;
    std::vector<Vec2> places(squares_.size() * slots_each, Vec2(0));
    Integrator<Traced> integrator(world_, generator_, air_, sampling_.bounces, places.size(),
                                  hash(sampling_.seed + run.first, tile_.left, tile_.top));
    const LatticeRule lattice(run.count);
    std::vector<Sampler> samplers;
    samplers.reserve(squares_.size());  // The packet points into it.
    SamplePacket packet;
    for (const int square : squares_) {
      const int first_slot = static_cast<int>(samplers.size()) * slots_each;
      const Pixel name = footprints_.squares().pixel(square);
      Sampler& sampler = samplers.emplace_back(sampling_.seed, name.column, name.row);
      sampler.start(run.first);
      const Vec2 shift = sampler.stratified(Dimension::film);
      const Vec2 corner = footprints_.place(square, Vec2(0));
      for (int index = 0; index < run.count; ++index) {
        const int slot = first_slot + std::min(index, slots_each - 1);
        places[slot] = lattice.at(index, shift);
        packet.lanes[packet.count] = {&sampler, run.first + index, square, slot, corner + places[slot]};
        if (++packet.count < packet_size) continue;
        integrator.add(packet);
        packet.count = 0;
      }
    }
    if (packet.count > 0) integrator.add(packet);
    return means(integrator.finish(), places, slots_each, run.count / slots_each);
  }

 private:
  Grid<Sample> means(const std::vector<Sample>& sums, const std::vector<Vec2>& places, int slots_each,
                     int in_a_slot) const {
    constexpr float least_weight = 1e-12f;
    Grid<Sample> means(tile_.size);
    std::vector<float> weights(tile_.size.area());
    for (std::size_t taken = 0; taken < squares_.size(); ++taken) {
      footprints_.for_pixels_of(squares_[taken], [&](int pixel, int corner) {
        Sample sum = means.values()[pixel];
        for (std::size_t slot = taken * slots_each; slot < (taken + 1) * slots_each; ++slot) {
          const float weight = footprints_.weight(corner, places[slot]) + least_weight;
          sum.add(sums[slot], weight);
          weights[pixel] += weight * static_cast<float>(in_a_slot);
        }
        means.values()[pixel] = sum;
      });
    }
    for (std::size_t pixel = 0; pixel < weights.size(); ++pixel) {
      // Divided, not scaled, so that full coverage comes to exactly 1.
      Sample& sum = means.values()[pixel];
      const float weight = weights[pixel];
      sum = backdrops_[pixel] ? *backdrops_[pixel]
                              : Sample{sum.radiance / weight, sum.alpha / weight, sum.normal / weight,
                                       sum.albedo / weight,   sum.depth / weight, sum.solid / weight};
    }
    return means;
  }

  const Traced& world_;
  const RayGenerator& generator_;
  PathSampling sampling_;
  Tile tile_;
  FilterCells footprints_;
  SightlinesIn<Traced> air_;
  std::vector<std::optional<Sample>> backdrops_;  ///< Of the pixels that need no samples.
  std::vector<int> squares_;                      ///< The pixels that need samples.
};

}  // namespace

TileSampler path_traced(const TracedPlane& world, const RayGenerator& generator, const PathSampling& sampling,
                        const Tile& tile) {
  return TileTracer(world, generator, sampling, tile);
}

TileSampler path_traced(const TracedPlanet& world, const RayGenerator& generator,
                        const PathSampling& sampling, const Tile& tile) {
  return TileTracer(world, generator, sampling, tile);
}

}  // namespace scarp
