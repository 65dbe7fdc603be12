#include "scarp/render/media/air_masses.hpp"

#include "scarp/core/hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/sphere.hpp"

namespace scarp {
namespace {

constexpr int storm_count = 12;

// In a storm's reaches.
constexpr float front_length = 5.2f;
constexpr float front_fraying = 0.11f;
constexpr float front_bow = 0.085f;
constexpr Span rift_reach{0.6f, 2.2f};
constexpr Vec2 rift_wave(2, 7);  // Radians in each, along the front and across it.
constexpr float rift_depth = 0.7f;

// Radians.
constexpr float swirl_size = 0.11f;
constexpr float cluster_size = 0.016f;
constexpr float swirl_step = 0.011f;
constexpr int swirl_steps = 3;

// Parts of the stream function.
constexpr float zonal_wind = 1.2f;
constexpr float rossby_waves = 0.12f;
constexpr float frontal_jet = 0.045f;

}  // namespace

// Storms keep to the middle latitudes, and turn opposite ways in the two hemispheres. Each trails a cold
// front to the west and toward the equator.
AirMasses::AirMasses(std::uint64_t seed) : shift_(Vec3(1, 2, 3) * static_cast<float>(uniform(hash(seed)))) {
  for (int index = 0; index < storm_count; ++index) {
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(seed, index, which))); };
    const float hemisphere = index % 2 == 0 ? 1 : -1;
    const Frame place = globe_frame(hemisphere * blend(33.f, 60.f, die(0)),
                                    360 * (static_cast<float>(index) + 1.3f * die(1)) / storm_count);
    const float heading = blend(0.9f, 1.5f, die(4));
    const Vec3 poleward = place.y * hemisphere;
    storms_.push_back({{-place.x * std::cos(heading) - poleward * std::sin(heading),
                        poleward * std::cos(heading) - place.x * std::sin(heading), place.z},
                       blend(0.1f, 0.17f, die(2)),
                       -hemisphere * blend(2.f, 5.8f, die(3)),
                       blend(0.6f, 1.15f, die(5))});
  }
}

AirMass AirMasses::at(const Vec3& direction) const {
  const SolidNoise& noise = SolidNoise::shared();
  // Followed back through eddies, which draw every pattern out into filaments.
  Vec3 from = direction;
  for (int step = 0; step < swirl_steps; ++step)
    from += from.cross(noise.at(from + shift_, swirl_size).slope) * swirl_step;
  from = unit(from);
  const SolidNoise::Value broad = noise.at(direction + shift_, 1.3f * swirl_size);
  // Air rises in a wavering line near the equator and along the storm tracks, and sinks between.
  const float poleward = std::abs(from.z);
  const float tropics = smoothstep(0.6f, 0.35f, poleward);
  // There, thunderstorms gather in clusters.
  const float clusters =
      smoothstep(-1.2f, 1.3f, noise.at(blend(direction, from, 0.5f) + shift_, 0.8f * cluster_size).level);
  const float rising = smoothstep(0.22f, 0.01f, std::abs(from.z - 0.07f + 0.035f * broad.slope.x));
  AirMass air{
      .cloudiness = rising * (1.1f * clusters - 0.2f) - 0.75f * tropics,
      .cells = blend(0.1f, 1.f,
                     smoothstep(-0.7f, 0.9f,
                                0.9f * tropics - 0.45f + noise.at(from - shift_, swirl_size / 3).level)) *
               (1 - 0.9f * rising * clusters),
      .convection = rising * clusters};
  const float fraying = front_fraying * (noise.at(direction - shift_, cluster_size).level +
                                         0.6f * noise.at(direction, cluster_size / 3).level);
  for (const Storm& storm : storms_) {
    const Vec3& eye = storm.axes.z;
    const float distance = (from - eye).length() / storm.reach;
    if (distance > front_length + 1) continue;
    const float angle = storm.twist * smoothstep(front_length, 0, distance) / (1 + 1.6f * squared(distance));
    const Vec3 axial = eye * from.dot(eye);
    from = axial + (from - axial) * std::cos(angle) + eye.cross(from) * std::sin(angle);
    const float along = from.dot(storm.axes.x) / storm.reach;
    const float behind = from.dot(storm.axes.y) / storm.reach - front_bow * squared(along) + fraying;
    // The front is sharp behind and feathered ahead, and widens to a head at the storm.
    const float width = blend(1.15f, 0.42f, saturated(along / 3.5f));
    const float trail =
        smoothstep(-1.6f, -0.2f, along) * smoothstep(front_length, front_length / 2, distance);
    // Near the eye, dry air is wound in between its bands.
    const float rifts = 1 - rift_depth * smoothstep(rift_reach.leave, rift_reach.enter, distance) *
                                smoothstep(-0.2f, 1, std::sin(rift_wave.dot({along, behind})));
    const float front =
        rifts * trail * smoothstep(0.3f, -0.25f, behind) * squared(smoothstep(-3.6f * width, 0, behind));
    const float cold = trail * smoothstep(0, 0.2f, behind) * smoothstep(2.6f, 1, behind);
    air.cloudiness += storm.vigour * (0.8f * front - cold * (0.9f * smoothstep(0.7f, 0.2f, behind) - 0.4f));
    air.front += storm.vigour * front;
    air.stream += frontal_jet * (front + trail * smoothstep(3, 0, distance) * std::tanh(behind));
    air.cells = blend(blend(air.cells, -1.f, cold), 0.1f, front);
  }
  air.origin = from + shift_;
  air.stream += zonal_wind * from.z + rossby_waves * broad.level;
  return air;
}

}  // namespace scarp
