#include "scarp/render/film/accumulator.hpp"

#include <numeric>
#include <utility>

#include "scarp/core/parallel.hpp"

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

Grid<Sample> measured(const TileSampler& sampler, SampleRun run) {
  Grid<Sample> mean = sampler({run.first, std::min(run.count, longest_run)});
  for (int taken = longest_run; taken < run.count; taken += longest_run) {
    stop_if_asked();
    const int more = std::min(run.count - taken, longest_run);
    merge(mean, sampler({run.first + taken, more}),
          static_cast<float>(more) / static_cast<float>(taken + more));
  }
  return mean;
}

/// The square of each mean's error, in the levels that a screen would show, from 0 to 1. The error is taken
/// to be `scale` times its gap from another estimate, to whichever side shows more: near black or white, one
/// side is cut off.
Grid<float> shown_errors(const Grid<Sample>& mean, const Grid<Sample>& other, float scale,
                         const ToneCurve& tone) {
  const auto shown = [&](const Sample& sample) {
    const Rgb light = sample.alpha > 0 ? tone(sample.radiance / sample.alpha) : Rgb(0);
    return Rgb(linear_to_srgb(light.x), linear_to_srgb(light.y), linear_to_srgb(light.z)) * sample.alpha;
  };
  Grid<float> squares(mean.size());
  for (std::size_t i = 0; i < mean.values().size(); ++i) {
    const Rgb level = shown(mean.values()[i]);
    const auto error_toward = [&](float side) {
      Sample erring = mean.values()[i];
      erring.add(mean.values()[i], -side);
      erring.add(other.values()[i], side);
      return (shown(erring) - level).length2() / 3;
    };
    squares.values()[i] = std::max(error_toward(scale), error_toward(-scale));
  }
  return squares;
}

void record(const Grid<Sample>& samples, const Grid<float>& errors, const Tile& tile, Film& film) {
  for (int y = 0; y < tile.size.height; ++y) {
    for (int x = 0; x < tile.size.width; ++x) {
      const auto store = [&](Image& layer, const Vec3& value, float alpha) {
        // Sums of weights miss 1 by a rounding, which would make an opaque picture need an alpha channel.
        if (!layer.empty())
          layer(tile.left + x, tile.top + y) = {value.x, value.y, value.z, alpha > 0.99999f ? 1 : alpha};
      };
      const Sample& sample = samples(x, y);
      // A rare correction to light that was taken on trust can outweigh a dark pixel's few samples.
      const Rgb& light = sample.radiance;
      store(film.radiance, {std::max(light.x, 0.f), std::max(light.y, 0.f), std::max(light.z, 0.f)},
            sample.alpha);
      store(film.depth, Vec3(sample.solid > 0 ? sample.depth / sample.solid : 0), sample.solid);
      store(film.normal, sample.normal, sample.solid);
      store(film.albedo, sample.albedo, sample.solid);
      store(film.noise, Vec3(errors.empty() ? 0 : errors(x, y)), sample.solid);
    }
  }
}

}  // namespace

TileAccumulator::TileAccumulator(const SampleBudget& budget)
    : budget_(budget),
      next_run_(budget.is_adaptive() ? std::min(first_adaptive_run, budget.most) : budget.most) {}

void TileAccumulator::refine(const TileSampler& sampler, int until, const ToneCurve& tone, const Tile& tile,
                             Film& film) {
  while (!is_done() && taken_ < until)
    take_run(sampler, budget_.is_adaptive() ? next_run_ : std::min(next_run_, until - taken_), tone);
  record(mean_, errors_, tile, film);
  if (!is_done()) return;
  mean_ = {};
  errors_ = {};
}

/// A run's gap from the mean of those before it measures the noise, and so sets the length of the next.
void TileAccumulator::take_run(const TileSampler& sampler, int count, const ToneCurve& tone) {
  constexpr int least_run = 4;
  constexpr double near_enough = 1.15;  // Times the variance that a grain asks for.
  constexpr double stratified_gain =
      0.85;  // Such samples lose their variance faster than one over their number.
  Grid<Sample> run = measured(sampler, {taken_, count});
  const int before = std::exchange(taken_, taken_ + count);
  next_run_ = budget_.most - taken_;
  if (before == 0) {
    mean_ = std::move(run);
    if (budget_.is_adaptive()) next_run_ = std::min(next_run_, count);
    return;
  }
  const double share = 1. * count / taken_;
  const double squares = merge(mean_, run, static_cast<float>(share));
  if (!budget_.is_adaptive()) return;
  if (!budget_.noise)
    errors_ = shown_errors(mean_, run, static_cast<float>(std::sqrt(share / (1 - share))), tone);
  const double excess = (budget_.noise ? squares * share * (1 - share) / std::pow(*budget_.noise, 2)
                                       : std::reduce(errors_.values().begin(), errors_.values().end(), 0.) /
                                             std::pow(*budget_.grain / 255, 2)) /
                        static_cast<double>(run.size().area());
  const bool is_pilot = before == first_adaptive_run;
  const bool is_quiet = excess <= (budget_.noise || is_pilot ? 1 : near_enough);
  const double wanted = std::ceil(taken_ * (std::pow(excess, stratified_gain) - 1) / least_run) * least_run;
  next_run_ = is_quiet ? 0 : static_cast<int>(std::min<double>(wanted, next_run_));
}

}  // namespace scarp
