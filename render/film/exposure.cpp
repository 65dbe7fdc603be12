#include "scarp/render/film/exposure.hpp"

namespace scarp {
namespace {

constexpr int first_adaptive_run = 4;

// A view sums in single precision, which more samples than this would blur.
constexpr int longest_run = 256;

/// Moves a mean toward another by a share of the way, and gives the sum of the squared gaps in luminance.
double merge(Grid<Sample>& mean, const Grid<Sample>& other, float share) {
  double squares = 0;
  for (std::size_t i = 0; i < mean.values().size(); ++i) {
    Sample change = other.values()[i];
    change.add(mean.values()[i], -1);
    squares += squared(luminance(change.radiance));
    mean.values()[i].add(change, share);
  }
  return squares;
}

Grid<Sample> measured(const Gauge& gauge, SampleRun run) {
  Grid<Sample> mean = gauge({run.first, std::min(run.count, longest_run)});
  for (int taken = longest_run; taken < run.count; taken += longest_run) {
    const int more = std::min(run.count - taken, longest_run);
    merge(mean, gauge({run.first + taken, more}),
          static_cast<float>(more) / static_cast<float>(taken + more));
  }
  return mean;
}

/// Doubles the samples until the tile is quiet enough. Half the difference between the earlier and the later
/// half measures the error of their mean.
Grid<Sample> measured_to_noise(const Gauge& gauge, double noise, int most) {
  int taken = std::min(first_adaptive_run, most);
  Grid<Sample> mean = measured(gauge, {0, taken});
  while (taken < most) {
    const int more = std::min(taken, most - taken);
    const Grid<Sample> later = measured(gauge, {taken, more});
    taken += more;
    const double squares = merge(mean, later, static_cast<float>(more) / static_cast<float>(taken));
    if (squares / 4 <= noise * noise * static_cast<double>(mean.size().area())) break;
  }
  return mean;
}

/// The mean square of a mean's error, in the levels that a screen would show. The error is taken to be
/// `scale` times its gap from another estimate, to whichever side shows more: near black or white, one side
/// is cut off.
double shown_error(const Grid<Sample>& mean, const Grid<Sample>& other, float scale, const ToneCurve& tone) {
  const auto shown = [&](const Sample& sample) {
    const Rgb light = sample.alpha > 0 ? tone(sample.radiance / sample.alpha) : Rgb(0);
    return Rgb(linear_to_srgb(light.x), linear_to_srgb(light.y), linear_to_srgb(light.z)) *
           (255 * sample.alpha);
  };
  double squares = 0;
  for (std::size_t i = 0; i < mean.values().size(); ++i) {
    const Rgb level = shown(mean.values()[i]);
    const auto error_toward = [&](float side) {
      Sample erring = mean.values()[i];
      erring.add(mean.values()[i], -side);
      erring.add(other.values()[i], side);
      return (shown(erring) - level).length2() / 3;
    };
    squares += std::max(error_toward(scale), error_toward(-scale));
  }
  return squares / static_cast<double>(mean.size().area());
}

/// Each run's gap from the mean of those before it measures the noise, and so sets the length of the next.
Grid<Sample> measured_to_grain(const Gauge& gauge, const ToneCurve& tone, double grain, int most) {
  constexpr int least_run = 4;
  constexpr double near_enough = 1.15;
  constexpr double stratified_gain =
      0.85;  // Such samples lose their variance faster than one over their number.
  int taken = std::min(first_adaptive_run, most);
  Grid<Sample> mean = measured(gauge, {0, taken});
  for (int more = std::min(taken, most - taken); more > 0;) {
    const Grid<Sample> later = measured(gauge, {taken, more});
    const double share = 1. * more / (taken + more);
    merge(mean, later, static_cast<float>(share));
    const double excess =
        shown_error(mean, later, static_cast<float>(std::sqrt(share / (1 - share))), tone) / (grain * grain);
    const bool is_pilot = taken == first_adaptive_run;
    taken += more;
    if (excess <= 1 || (!is_pilot && excess < near_enough)) break;
    const double wanted = taken * (std::pow(excess, stratified_gain) - 1);
    more = static_cast<int>(std::min<double>(std::ceil(wanted / least_run) * least_run, most - taken));
  }
  return mean;
}

Grid<Sample> sampled(const View& view, const ImageSettings& image, const ToneCurve& tone, const Tile& tile) {
  const Gauge gauge = view.gauge(tile);
  if (image.noise) return measured_to_noise(gauge, *image.noise, image.samples);
  if (image.grain) return measured_to_grain(gauge, tone, *image.grain, image.samples);
  return measured(gauge, {0, image.samples});
}

}  // namespace

void expose(const View& view, const ImageSettings& image, const ToneCurve& tone, const Tile& tile,
            Film& film) {
  const Grid<Sample> samples = sampled(view, image, tone, tile);
  for (int y = 0; y < tile.size.height; ++y) {
    for (int x = 0; x < tile.size.width; ++x) {
      const auto record = [&](Image& layer, const Vec3& value, float alpha) {
        // Sums of weights miss 1 by a rounding, which would make an opaque picture need an alpha channel.
        if (!layer.empty())
          layer(tile.left + x, tile.top + y) = {value.x, value.y, value.z, alpha > 0.99999f ? 1 : alpha};
      };
      const Sample& sample = samples(x, y);
      // A rare correction to light that was taken on trust can outweigh a dark pixel's few samples.
      const Rgb& light = sample.radiance;
      record(film.radiance, {std::max(light.x, 0.f), std::max(light.y, 0.f), std::max(light.z, 0.f)},
             sample.alpha);
      record(film.depth, Vec3(sample.solid > 0 ? sample.depth / sample.solid : 0), sample.solid);
      record(film.normal, sample.normal, sample.solid);
      record(film.albedo, sample.albedo, sample.solid);
    }
  }
}

}  // namespace scarp
