// The march along one ray through open air.
#include <utility>

#include "scarp/render/media/planar_atmosphere.hpp"

namespace scarp {
namespace {

// Steps through haze, in the world's lengths and as shares of the way so far.
constexpr float least_step = 0.055f;
constexpr float near_growth = 0.15f;
constexpr float far_growth = 0.3f;

// Between these distances, the haze comes to be as thick as low air and to glow as the sky behind it does,
// and so meets the horizon.
constexpr float far_begins = 5;
constexpr float far_ends = 16;

// For a `Scale` that stages depth: how thick the haze is near the eye and behind the subject, and the
// distances over which it comes to that, and then back to its own.
constexpr Span staged_thicknesses{0.45f, 1.7f};
constexpr Span staging_begins{0.35f, 2.3f};
constexpr Span staging_ends{2.6f, 4.5f};

constexpr float shadow_blur = 0.004f;  // The height in z over which a shadow's edge is softened.
constexpr std::size_t usual_knots = 32;
constexpr float opaque = 0.01f;
constexpr float blur_power = 0.6f;
constexpr float most_blur = 4;
constexpr float least_progress = 1e-6f;  // As a share of the distance, or rounding could stall the march.

/// (1 - exp(-depth)) / depth, which is 1 at 0.
inline Rgb mean_transmittance(const Rgb& depth) {
  // Padé's approximant, which is good to a part in ten thousand here.
  constexpr float thin = 0.5f;
  if (depth.z < thin) return Rgb(1) / (Rgb(1) + depth * (Rgb(0.5f) + depth * (1.f / 12)));
  return (Rgb(1) - transmitted(depth)) / depth;
}

/// Puts an even stretch behind a segment. `light` is what it would add if it took none of that back.
[[gnu::always_inline]] inline void deepen(Rgb& transmittance, Rgb& glow, const Rgb& depth, const Rgb& light) {
  const Rgb mean = mean_transmittance(depth);
  glow += transmittance * light * mean;
  transmittance *= Rgb(1) - depth * mean;
}

}  // namespace

PlanarAtmosphere::Sightline::Track PlanarAtmosphere::Sightline::track_in(const Volume* volume,
                                                                         float distance) const {
  for (; volume; volume = volume->veil()) {
    if (const Span span = primary_.next_in(volume->bounds(), distance); !span.empty())
      return {volume, span, span.enter};
  }
  return {};
}

void PlanarAtmosphere::Sightline::restart(const PrimaryRay& primary) {
  primary_ = primary;
  const float cosine = primary.ray.direction.dot(air_.daylight().sun().centre());
  gas_phase_ = gas_phase(cosine);
  dust_phase_ = dust_phase(cosine);
  far_airlight_.reset();
  before_sky_.reset();
  knots_.reserve(usual_knots);
  clear_air_ = droplets_alone_ = {};
  tracks_ = {track_in(air_.contents_.cloud.get(), 0), track_in(air_.contents_.mist.get(), 0)};
  const float start = std::min({primary.begins, tracks_[0].until, tracks_[1].until});
  knots_.assign(1, Knot{start, Rgb(1), Rgb(0)});
  if (air_.contents_.shadows) clearance_ = air_.contents_.shadows->clearance(primary.ray.at(primary.begins));
}

MediumSegment PlanarAtmosphere::Sightline::before_ground(float distance) {
  while (knots_.back().distance < distance) extend();
  auto next = knots_.end() - 1;
  if (next == knots_.begin() || distance <= knots_.front().distance) return {};
  if ((next - 1)->distance > distance) next = std::ranges::lower_bound(knots_, distance, {}, &Knot::distance);
  const Knot& last = *(next - 1);
  const float share = (distance - last.distance) / (next->distance - last.distance);
  return {blend(last.transmittance, next->transmittance, share), blend(last.glow, next->glow, share)};
}

MediumSegment PlanarAtmosphere::Sightline::before_sky() {
  const RidgeShadows* shadows = air_.contents_.shadows.get();
  const auto may_meet_shadow = [&](float distance) {
    return shadows && primary_.has_sky && distance < far_ends && primary_.at(distance).z < shadows->top();
  };
  while (knots_.back().distance < infinity && (tracks_[0].until < infinity || tracks_[1].until < infinity ||
                                               may_meet_shadow(knots_.back().distance)))
    extend();
  const Rgb& through = droplets_alone_.transmittance;
  if (!primary_.has_sky) return {through, droplets_alone_.glow, 1 - through.y};
  // The sky has the clear air's light in it already, so only the difference is added.
  return {through, knots_.back().glow - through * clear_air_.glow, 1 - through.y};
}

void PlanarAtmosphere::Sightline::extend() {
  const float from = knots_.back().distance;
  const float way = from - primary_.begins;
  const float step = way == 0 ? least_step * (0.02f + primary_.jitter)
                              : std::max(least_step, way * (way < squeeze::reach ? near_growth : far_growth));
  const float to = way < 0 ? primary_.begins : from + std::max(step, least_progress * from);
  const Haze haze = air_.has_haze_ && way >= 0 ? haze_between(from, to) : Haze();
  deepen(clear_air_.transmittance, clear_air_.glow, haze.extinction * (to - from),
         haze.unshadowed * (to - from));
  while (knots_.back().distance < to) {
    for (Track& track : tracks_) {
      if (track.until <= knots_.back().distance) follow(track, to);
    }
    advance(std::min({to, tracks_[0].until, tracks_[1].until}), haze);
  }
}

PlanarAtmosphere::Sightline::Haze PlanarAtmosphere::Sightline::haze_between(float from, float to) {
  const Vec3 middle = primary_.at((from + to) / 2);
  const auto [below, share] = air_.stratum_at(middle.z);
  const Airlight light = blend(below[0].air.light, below[1].air.light, share);
  const Rgb direct = light.gas * gas_phase_ + light.dust * dust_phase_;
  const float way = (from + to) / 2 - primary_.begins;
  const float farness = smoothstep(far_begins, far_ends, way);
  float lit = 1;
  if (const RidgeShadows* shadows = air_.contents_.shadows.get(); shadows && farness < 1) {
    const float before = std::exchange(clearance_, shadows->clearance(primary_.at(to)));
    lit = saturated(0.5f + (before + clearance_) / (2 * std::abs(before - clearance_) + 2 * shadow_blur));
  }
  if (air_.contents_.cloud && lit > 0 && farness < 1) lit *= air_.contents_.cloud->sunshine(middle);
  Haze haze{blend(below[0].air.extinction, below[1].air.extinction, share), light.diffuse + direct * lit,
            light.diffuse + direct};
  if (air_.scale_.stages_depth && way < staging_ends.leave) {
    const float thickness =
        blend(blend(staged_thicknesses, smoothstep(staging_begins, way)), 1.f, smoothstep(staging_ends, way));
    return {haze.extinction * thickness, haze.light * thickness, haze.unshadowed * thickness};
  }
  if (farness == 0) return haze;
  if (!far_airlight_) far_airlight_ = air_.backdrop(primary_.ray.direction);
  const Rgb low_air = air_.strata_.front().air.extinction;
  haze = {blend(haze.extinction, low_air, farness), blend(haze.light, *far_airlight_ * low_air, farness),
          blend(haze.unshadowed, *far_airlight_ * low_air, farness)};
  return haze;
}

void PlanarAtmosphere::Sightline::follow(Track& track, float limit) const {
  Vec3 point(0);
  float footprint = 0;
  // What is behind a veil of cloud counts for less, so it is looked at less closely.
  const float through = droplets_alone_.transmittance.y;
  const float blur = through < 1 ? std::min(std::pow(through, -blur_power), most_blur) : 1;
  // Over all the clear stretches, and then through one that is not.
  for (const float start = track.until; track.until < limit;) {
    const float distance = track.until;
    if (distance >= track.span.leave) {
      track = track_in(track.volume, distance);
      return;
    }
    point = primary_.at(distance);
    footprint = primary_.cone.footprint(distance) * blur;
    const Volume::MediumSample sample =
        track.ahead ? *std::exchange(track.ahead, std::nullopt)
                    : track.volume->medium_sample({point, primary_.ray.direction}, footprint);
    if (sample.extinction > 0 && distance > start) {
      track.ahead = sample;
      return;
    }
    const float length = sample.length * (sample.extinction > 0 ? blur : 0.55f + 0.45f * primary_.jitter);
    track.until = std::min(distance + std::max(length, least_progress * distance), track.span.leave);
    track.extinction = sample.extinction;
    if (sample.extinction > 0) break;
  }
  if (track.extinction == 0) return;

  const Volume::Illumination exposure =
      track.volume->illumination({point, primary_.ray.direction}, footprint);
  const Contents& contents = air_.contents_;
  const bool is_mist = track.volume == contents.mist.get();
  float lit = contents.shadows
                  ? smoothstep(-2 * shadow_blur, 2 * shadow_blur, contents.shadows->clearance(point))
                  : 1;
  if (is_mist && contents.cloud && lit > 0) lit *= contents.cloud->sunshine(point);
  track.radiance = air_.clear_sunlight(point.z) * (lit * exposure.sun) +
                   blend(air_.from_below_, is_mist ? air_.skylight(point) : air_.among_clouds_, exposure.sky);
}

void PlanarAtmosphere::Sightline::advance(float to, const Haze& haze) {
  Knot knot = knots_.back();
  const float length = to - std::exchange(knot.distance, to);
  const float depth = (tracks_[0].extinction + tracks_[1].extinction) * length;
  const Rgb light =
      (tracks_[0].radiance * tracks_[0].extinction + tracks_[1].radiance * tracks_[1].extinction) * length;
  deepen(knot.transmittance, knot.glow, haze.extinction * length + Rgb(depth), haze.light * length + light);
  knots_.push_back(knot);
  if (depth == 0) return;
  deepen(droplets_alone_.transmittance, droplets_alone_.glow, Rgb(depth), light);
  if (droplets_alone_.transmittance.y > opaque) return;
  // What little is left is taken to be more of the same.
  droplets_alone_ = {Rgb(0), droplets_alone_.over(light / depth)};
  knots_.back() = {to, Rgb(0), knot.glow + knot.transmittance * light / depth};
  knots_.push_back({infinity, Rgb(0), knots_.back().glow});
}

}  // namespace scarp
