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

Grid<Sample> measured(const View& view, const Tile& tile, SampleRun run) {
  Grid<Sample> mean = view.measure(tile, {run.first, std::min(run.count, longest_run)});
  for (int taken = longest_run; taken < run.count; taken += longest_run) {
    const int more = std::min(run.count - taken, longest_run);
    merge(mean, view.measure(tile, {run.first + taken, more}),
          static_cast<float>(more) / static_cast<float>(taken + more));
  }
  return mean;
}

/// Doubles the samples until the tile is quiet enough. Half the difference between the earlier and the later
/// half measures the error of their mean. It reads high, since Sobol halves make up for each other.
Grid<Sample> measured_to_noise(const View& view, const Tile& tile, double noise, int most) {
  int taken = std::min(first_adaptive_run, most);
  Grid<Sample> mean = measured(view, tile, {0, taken});
  while (taken < most) {
    const int more = std::min(taken, most - taken);
    const Grid<Sample> later = measured(view, tile, {taken, more});
    taken += more;
    const double squares = merge(mean, later, static_cast<float>(more) / static_cast<float>(taken));
    if (squares / 4 <= noise * noise * static_cast<double>(tile.size.area())) break;
  }
  return mean;
}

}  // namespace

void expose(const View& view, const ImageSettings& image, const Tile& tile, Film& film) {
  const Grid<Sample> samples = image.noise ? measured_to_noise(view, tile, *image.noise, image.samples)
                                           : measured(view, tile, {0, image.samples});
  for (int y = 0; y < tile.size.height; ++y) {
    for (int x = 0; x < tile.size.width; ++x) {
      const auto record = [&](Image& layer, const Vec3& value, float alpha) {
        // Sums of weights miss 1 by a rounding, which would make an opaque picture need an alpha channel.
        if (!layer.empty())
          layer(tile.left + x, tile.top + y) = {value.x, value.y, value.z, alpha > 0.99999f ? 1 : alpha};
      };
      const Sample& sample = samples(x, y);
      record(film.radiance, sample.radiance, sample.alpha);
      record(film.depth, Vec3(sample.solid > 0 ? sample.depth / sample.solid : 0), sample.solid);
      record(film.normal, sample.normal, sample.solid);
      record(film.albedo, sample.albedo, sample.solid);
    }
  }
}

}  // namespace scarp
