#include "scarp/render/maths/solid_noise.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr int wave_count = 400;
constexpr float least_turns = 1.4f;  // Along the block's side.
constexpr float most_turns = 13;
constexpr float roughness = 0.3f;  // Amplitude falls as frequency to this power.

}  // namespace

const SolidNoise& SolidNoise::shared() {
  static const SolidNoise noise;
  return noise;
}

SolidNoise::SolidNoise() : texels_(side * side * side, Texel{}) {
  struct Wave {
    Imath::V3i turns;
    int phase;
    Texel amplitudes;
  };
  std::vector<Wave> waves;
  for (int index = 0; index < wave_count; ++index) {
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(index, which))); };
    const float frequency = least_turns * std::pow(most_turns / least_turns, die(0));
    const float up = 2 * die(1) - 1;
    const Vec2 aside = on_circle(die(2)) * std::sqrt(1 - up * up);
    const Vec3 turns(std::round(frequency * aside.x), std::round(frequency * aside.y),
                     std::round(frequency * up));
    const float amplitude = std::pow(frequency, -roughness);
    const Vec3 slope = slant.to_world(turns) * amplitude;
    waves.push_back(
        {Imath::V3i(turns), static_cast<int>(die(3) * side), Texel{slope.x, slope.y, slope.z, amplitude}});
  }
  std::array<Texel, side> phases{};
  for (int step = 0; step < side; ++step) {
    const Vec2 angle = on_circle(static_cast<float>(step) / side);
    phases[step] = Texel{angle.x, angle.x, angle.x, angle.y};
  }
  parallel_for(side * side, [&](int row) {
    for (const auto& [turns, phase, amplitudes] : waves) {
      const int start = phase + turns.y * (row % side) + turns.z * (row / side);
      for (int x = 0; x < side; ++x)
        texels_[row * side + x] += amplitudes * phases[(start + turns.x * x) & mask];
    }
  });
  // Scaled by what is read between texels, since blending loses some contrast.
  Texel squares{};
  for (std::size_t n = 0; n < texels_.size(); ++n) {
    const Texel between = (texels_[n] + texels_[n ^ 1]) / 2;
    squares += between * between / static_cast<float>(texels_.size());
  }
  for (Texel& texel : texels_) {
    for (int part = 0; part < 4; ++part) texel[part] /= std::sqrt(squares[part]);
  }
}

}  // namespace scarp
