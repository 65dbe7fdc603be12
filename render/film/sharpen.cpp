#include "scarp/render/film/sharpen.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/film/levels.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

struct FilterResponse {
  float restoring_gain;  ///< Of the finest detail.
  float fine_noise;      ///< The share of noise's variance that `fine_part` passes.
};
constexpr FilterResponse box_response{1.35f, 0.375f};
constexpr FilterResponse tent_response{1.75f, 0.25f};  // Its neighbours' noise has a correlation of ¼.

struct Axis {
  Imath::V2i step;
  float least_gain;
};
// Ripples lie along rows. Ground that was smoothed both ways would look like wax.
constexpr std::array axes = {Axis{{0, 1}, 1}, Axis{{1, 0}, 0.4f}};

constexpr float sky_gain = 0.85f;  // Cloud is sampled at one point of a pixel, and so was never blurred.
constexpr float speck_ratio = 6;   // Its squared error, over the mean around it.

/// A pixel's level, between those of its neighbours on one axis.
struct Run {
  Rgb before;
  Rgb own;
  Rgb after;

  Rgb fine_part() const { return own / 2 - (before + after) / 4; }
};

void sharpen_along(const Axis& axis, Image& shown, const Image& noise, const Grid<float>& variance,
                   FilterResponse response) {
  const Imath::V2i& step = axis.step;
  const Image source = shown;
  const auto for_each_run = [&](const auto& visit) {
    parallel_for(source.height() - 2 * step.y, [&](int row) {
      for (int x = step.x, y = row + step.y; x < source.width() - step.x; ++x) {
        const Rgba& before = source(x - step.x, y - step.y);
        const Rgba& after = source(x + step.x, y + step.y);
        if (std::min({before.alpha, source(x, y).alpha, after.alpha}) == 1)
          visit(x, y, Run{level_of(before), level_of(source(x, y)), level_of(after)});
      }
    });
  };
  Grid<float> power(source.size());
  for_each_run([&](int x, int y, const Run& run) { power(x, y) = run.fine_part().length2() / 3; });
  power = blurred(std::move(power), 1);
  for_each_run([&](int x, int y, const Run& run) {
    if (power(x, y) <= 0) return;
    const float signal = 1 - response.fine_noise * variance(x, y) / power(x, y);
    const float gain =
        blend(sky_gain, std::max(response.restoring_gain * signal, axis.least_gain), noise(x, y).alpha);
    // One rare path can make a speck, whose own error accounts for it.
    const bool is_speck =
        noise(x, y).red > std::max(speck_ratio * variance(x, y), run.fine_part().length2() / 3);
    shown(x, y) = opaque_at(run.own + run.fine_part() * ((is_speck ? 0 : gain) - 1));
  });
}

}  // namespace

void sharpen(Image& shown, const Image& noise, PixelFilter filter) {
  Grid<float> variance(shown.size());
  std::ranges::transform(noise.values(), variance.values().begin(), &Rgba::red);
  variance = blurred(std::move(variance), 2);
  for (const Axis& axis : axes)
    sharpen_along(axis, shown, noise, variance, filter == PixelFilter::box ? box_response : tent_response);
}

}  // namespace scarp
