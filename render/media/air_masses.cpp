#include "scarp/render/media/air_masses.hpp"

#include "scarp/core/hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/sphere.hpp"

namespace scarp {
namespace {

constexpr int storm_count = 14;

// Radians.
constexpr float rossby_size = 0.26f;
constexpr float regime_size = 0.15f;
constexpr float swirl_size = 0.11f;
constexpr float moist_tongue_size = 0.07f;
constexpr float cluster_size = 0.016f;
constexpr float swirl_step = 0.009f;

// Sines of latitude.
constexpr Span westerly_latitudes{0.15f, 0.7f};
constexpr Span tropical_latitudes{0.68f, 0.4f};
constexpr Span warm_latitudes{0.45f, 0.15f};
constexpr Span doldrum_latitudes{0.35f, 0.05f};

// Steps upwind: to where the storms formed, on to the air that gives the wind its lines, and to its source.
constexpr int storm_age = 2;
constexpr int stream_age = 3;
constexpr int source_age = 3;

// Parts of the stream function.
constexpr float zonal_wind = 1.2f;
constexpr float calm_latitude = 0.25f;
constexpr float doldrum_calm = 0.7f * calm_latitude;
constexpr float rossby_waves = 0.12f;
constexpr float frontal_jet = 0.045f;

/// Air rises in a wavering line near the equator, and here and there over the warm sea about it. It does so
/// in clusters of thunderstorms. `broad` and `local` are noise.
AirMass tropical_air(float latitude_sine, const SolidNoise::Value& broad, float local) {
  constexpr float line_latitude = 0.07f;
  constexpr float line_wavering = 0.03f;
  constexpr float line_width = 0.2f;
  constexpr float width_variety = 0.45f;  // A logarithm.
  constexpr Span cluster_levels{-1.8f, 1.5f};
  constexpr Span cluster_cloudiness{-0.1f, 0.6f};
  constexpr float stray_storms = 0.3f;
  const float clusters = smoothstep(cluster_levels, local + 0.6f * broad.slope.y);
  const float line = smoothstep(line_width * std::exp(width_variety * broad.slope.z), 0,
                                std::abs(latitude_sine - line_latitude + line_wavering * broad.slope.x));
  const float strays = smoothstep(warm_latitudes, std::abs(latitude_sine)) * smoothstep(-1, 1, broad.slope.z);
  return {.cloudiness = line * blend(cluster_cloudiness, clusters),
          .convection = std::max(line, stray_storms * strays) * clusters};
}

}  // namespace

// Storms keep to the middle latitudes, and turn opposite ways in the two hemispheres. Each trails a cold
// front to the west and toward the equator.
AirMasses::AirMasses(std::uint64_t seed) {
  constexpr float widest_shift = 8;
  constexpr Span latitudes{35, 64};
  constexpr float straying = 1.8f;      // From its place in a ring of them.
  constexpr Span headings{0.7f, 1.4f};  // Radians from the west.
  constexpr Span reaches{0.08f, 0.17f};
  constexpr Span twists{2.5f, 7.5f};
  constexpr Span vigours{0.55f, 1.2f};
  constexpr Span lengths{4, 8};
  constexpr Span bows{-0.02f, 0.09f};
  for (int axis = 0; axis < 3; ++axis)
    shift_[axis] = widest_shift * static_cast<float>(uniform(hash(seed, axis)));
  for (int index = 0; index < storm_count; ++index) {
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(seed, index, which))); };
    const float hemisphere = index % 2 == 0 ? 1 : -1;
    const Frame place = globe_frame(hemisphere * blend(latitudes, die(0)),
                                    360 * (static_cast<float>(index) + straying * die(1)) / storm_count);
    const float heading = blend(headings, die(4));
    const Vec3 poleward = place.y * hemisphere;
    storms_.push_back({.axes = {-place.x * std::cos(heading) - poleward * std::sin(heading),
                                poleward * std::cos(heading) - place.x * std::sin(heading), place.z},
                       .reach = blend(reaches, die(2)),
                       .twist = -hemisphere * blend(twists, die(3)),
                       .vigour = blend(vigours, die(5)),
                       .length = blend(lengths, die(6)),
                       .bow = blend(bows, die(7))});
  }
}

// Lengths are in its reaches.
void AirMasses::Storm::stir(AirMass& air, Vec3& from, float fraying, float breadth) const {
  constexpr float core_tightness = 1.3f;
  constexpr Span head{-1.6f, -0.2f};
  constexpr Span tapering{-1, 4.5f};
  constexpr Span front_widths{1.05f, 0.27f};
  constexpr float width_variety = 0.35f;  // A logarithm.
  constexpr Span frayed_shares{0.05f, 0.12f};
  constexpr Span back_edge{0.2f, -0.25f};  // These two are in widths.
  constexpr float feathering = 3.6f;
  constexpr Span rift_reach{2.2f, 0.6f};
  constexpr Vec2 rift_wave(2, 7);  // Radians in each, along the front and across it.
  constexpr float rift_depth = 0.7f;
  constexpr Span cold_onset{-0.1f, 0.2f};
  constexpr Span cold_reach{3.2f, 1.2f};
  constexpr Span dry_slot{0.8f, 0.2f};
  constexpr Span cold_cloudiness{0.2f, -1.1f};  // Out of that slot, and in it.
  constexpr Span occlusion{0.9f, 0};            // Ice gives way to low cloud at the eye.
  constexpr float occluded_ice = 0.55f;
  constexpr Span shield_reach{2.8f, 0.6f};  // Of the thinner cloud that lies all about it.
  constexpr AirMass shield_air{.inversion = 1.3f, .ascent = 0.45f};
  constexpr float front_cloudiness = 0.8f;
  const Vec3& eye = axes.z;
  const float distance = (from - eye).length() / reach;
  if (distance > length) return;
  const float angle =
      twist * smoothstep(length, 0, distance) / (1 + core_tightness * distance * (1 + distance));
  const Vec3 axial = eye * from.dot(eye);
  from = axial + (from - axial) * std::cos(angle) + eye.cross(from) * std::sin(angle);
  const float along = from.dot(axes.x) / reach;
  // The front is sharp behind and feathered ahead, and widens to a head at the storm.
  const float width = blend(front_widths, smoothstep(tapering, along)) * std::exp(width_variety * breadth);
  const float behind =
      from.dot(axes.y) / reach - bow * squared(along) + fraying * blend(frayed_shares, width);
  const float trail = smoothstep(head, along) * smoothstep(length, length / 3, distance);
  // Near the eye, dry air is wound in between its bands.
  const float rifts = 1 - rift_depth * smoothstep(rift_reach, distance) *
                              smoothstep(-0.2f, 1, std::sin(rift_wave.dot({along, behind})));
  const float front = rifts * trail * smoothstep(back_edge, behind / width) *
                      squared(smoothstep(-feathering, 0, behind / width));
  const float cold = trail * smoothstep(cold_onset, behind) * smoothstep(cold_reach, behind) *
                     smoothstep(0.8f * length, 1, along);
  air.cloudiness +=
      vigour * (front_cloudiness * front + cold * blend(cold_cloudiness, smoothstep(dry_slot, behind)));
  air.front += vigour * front * blend(1.f, occluded_ice, smoothstep(occlusion, distance));
  air.cold = std::max(air.cold, cold);
  const float shield = vigour * smoothstep(shield_reach, distance);
  air.inversion += shield * shield_air.inversion;
  air.ascent += shield * shield_air.ascent;
  air.stream += frontal_jet * (front + trail * smoothstep(3, 0, distance) * std::tanh(behind));
}

Vec3 AirMasses::upwind(const Vec3& place, int steps) const {
  constexpr Span wave_steps{0.016f, 0.035f};  // Radians, in the tropics and in the westerlies.
  constexpr float jet_step = 0.08f;
  Vec3 from = place;
  for (int step = 0; step < steps; ++step) {
    const float westerlies = smoothstep(westerly_latitudes, std::abs(from.z));
    const Vec3 waves = SolidNoise::shared().at(from + shift_, rossby_size).slope;
    from = unit(from + from.cross(waves * blend(wave_steps, westerlies) + zenith * (jet_step * westerlies)));
  }
  return from;
}

AirMass AirMasses::at(const Vec3& direction) const {
  // Air sinks over the subtropics, which clears their sky of ice and holds their low cloud down.
  constexpr AirMass subsidence{.cloudiness = -0.75f, .inversion = 0.6f, .ascent = -0.8f};
  constexpr AirMass variety{.cloudiness = 0.35f, .inversion = 1.15f, .ascent = 0.27f};
  constexpr float doldrum_instability = 1.2f;
  constexpr float upglide = 2.7f;  // Air rises as it goes poleward, for each unit of the latitude's sine.
  const SolidNoise& noise = SolidNoise::shared();
  const SolidNoise::Value broad = noise.at(direction + shift_, 1.3f * swirl_size);
  Vec3 from = unit(direction + direction.cross(noise.at(direction + shift_, swirl_size).slope) * swirl_step);
  const float tropics = smoothstep(tropical_latitudes, std::abs(from.z));
  AirMass air = tropical_air(from.z, broad, noise.at(from + shift_, 1.2f * cluster_size).level);

  from = upwind(from, storm_age);
  const float fraying =
      noise.at(direction - shift_, cluster_size).level + 0.6f * noise.at(direction, cluster_size / 3).level;
  for (const Storm& storm : storms_) storm.stir(air, from, fraying, broad.slope.y);
  air.cold *= 1 - saturated(air.front);

  const Vec3 lately = upwind(from, stream_age);
  const Vec3 source = upwind(lately, source_age);
  const SolidNoise::Value regime = noise.at(source - shift_, regime_size);
  air.cloudiness +=
      subsidence.cloudiness * tropics +
      variety.cloudiness * (regime.slope.z + noise.at(lately + shift_, moist_tongue_size).level);
  air.inversion +=
      subsidence.inversion * tropics +
      variety.inversion * std::tanh(0.6f * regime.level + regime.slope.y - 0.2f * regime.slope.x) -
      doldrum_instability * smoothstep(doldrum_latitudes, std::abs(direction.z));
  air.ascent += subsidence.ascent * tropics + variety.ascent * regime.slope.x +
                upglide * (std::abs(from.z) - std::abs(source.z));
  air.stream += zonal_wind * (lately.z - doldrum_calm * std::tanh(lately.z / calm_latitude)) +
                rossby_waves * broad.level;
  air.origin = source + shift_;
  return air;
}

}  // namespace scarp
