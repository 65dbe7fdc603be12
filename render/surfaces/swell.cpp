#include "scarp/render/surfaces/swell.hpp"

#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

struct WaveTrain {
  float size;
  Vec3 shape;       ///< Crests are longer than they are wide.
  float steepness;  ///< Beside the slope of all the waves.
};
constexpr std::array wave_trains = {WaveTrain{8, {0.26f, 1, 0}, 1.15f},
                                    WaveTrain{1.8f, {0.62f, 0.95f, 0}, 1}};

constexpr float peaking = 0.12f;         // Crests are sharper than troughs.
constexpr float swell_breaking = 0.3f;   // How far the longer waves help the shorter to break.
constexpr float crest_narrowing = 1.1f;  // A wave breaks along its ridge.
constexpr float highest_crest = 45;      // Over the slope.
constexpr float least_dip = 0.004f;      // A sine. A flatter ray would cross too many waves.

}  // namespace

Swell swell_at(const Vec3& place, float slope) {
  const Vec2 level(place.x, place.y);
  const Vec3 turned(level.dot(swell_side), level.dot(swell_heading), 0);
  Swell sum;
  for (const auto& [size, shape, steepness] : wave_trains) {
    const SolidNoise::Value wave = SolidNoise::shared().at(turned * shape, size);
    sum.height +=
        slope * steepness * size / SolidNoise::steepness * (wave.level + peaking * (squared(wave.level) - 1));
    sum.gradient += (swell_side * (wave.slope.x * shape.x) + swell_heading * (wave.slope.y * shape.y)) *
                    (slope * steepness * (1 + 2 * peaking * wave.level));
    sum.crest = wave.level - crest_narrowing * std::abs(wave.slope.y) + swell_breaking * sum.crest;
  }
  return sum;
}

Swell swell_seen(const Vec3& place, const Vec3& way, float slope) {
  constexpr int most_steps = 12;
  constexpr int halvings = 3;
  const float top = highest_crest * slope;
  const Vec3 run =
      Vec3(way.x, way.y, 0) / std::max(-way.z, least_dip * way.length());  // For each metre of fall.
  const auto under = [&](float height) { return swell_at(place - run * height, slope); };
  const float boldness = std::min(0.5f + 2 / run.length(), 1.f);  // A steep ray has no crest to pass through.
  // The heights on the ray between which it goes under.
  Span crossing{top, top};
  float gap = top;
  for (int step = 0; step < most_steps && gap > 0; ++step) {
    crossing = {crossing.leave, crossing.leave - std::max(gap * boldness, top / most_steps)};
    gap = crossing.leave - under(crossing.leave).height;
  }
  for (int halving = 0; halving < halvings; ++halving) {
    const float middle = (crossing.enter + crossing.leave) / 2;
    (middle > under(middle).height ? crossing.enter : crossing.leave) = middle;
  }
  return under((crossing.enter + crossing.leave) / 2);
}

}  // namespace scarp
