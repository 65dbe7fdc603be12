#include "scarp/gen/maths/tile.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/heights/holes.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/fourier.hpp"

namespace scarp {
namespace {

/// The discrete Fourier transform of `jump(0)` … `jump(count − 1)`.
template <class Jump>
std::vector<Complex> spectrum_of(int count, const Jump& jump) {
  std::vector<ComplexLanes> values(count);
  for (int n = 0; n < count; ++n) values[n].real[0] = jump(n);
  Fourier(count).transform(values);
  std::vector<Complex> spectrum;
  for (const ComplexLanes& wave : values) spectrum.push_back({wave.real[0], -wave.imaginary[0]});
  return spectrum;
}

}  // namespace

Grid<float> one_period(const Grid<float>& tile) {
  return repeated(tile, {std::max(tile.width() - 1, 1), std::max(tile.height() - 1, 1)});
}

Grid<float> repeated(const Grid<float>& period, Size size, int margin) {
  const auto wrapped = [=](int at, int length) { return ((at - margin) % length + length) % length; };
  Grid<float> result(size);
  for (int y = 0; y < size.height; ++y) {
    const std::span<const float> row = period.row(wrapped(y, period.height()));
    for (int x = 0; x < size.width; ++x) result(x, y) = row[wrapped(x, period.width())];
  }
  return result;
}

void make_periodic(Grid<float>& heights) {
  const Size period{heights.width() - 1, heights.height() - 1};
  if (period.area() == 0) return close_seams(heights);
  Grid<float> whole = heights;
  fill_holes(whole, Domain::plane);
  // The jumps are sources along the seams, in Poisson's equation on a torus.
  const auto eastward =
      spectrum_of(period.height, [&](int y) { return 1. * whole(period.width, y) - whole(0, y); });
  const auto southward =
      spectrum_of(period.width, [&](int x) { return 1. * whole(x, period.height) - whole(x, 0); });
  std::vector<portable::UnitVector> downs;
  for (int ky = 0; ky < period.height; ++ky) downs.push_back(portable::turn(1. * ky / period.height));
  const auto column = [&](int kx, std::span<Complex> waves) {
    const portable::UnitVector across = portable::turn(1. * kx / period.width);
    const double weight = (kx == 0 || 2 * kx == period.width ? 1 : 2) / static_cast<double>(period.area());
    const Complex a = southward[kx];
    for (int ky = 0; ky < period.height; ++ky) {
      const portable::UnitVector down = downs[ky];
      const Complex b = eastward[ky];
      const double gain = kx + ky == 0 ? 0 : weight / (2 * across.cos + 2 * down.cos - 4);
      waves[ky] = {gain * (b.real * (across.cos - 1) - b.imaginary * across.sin + a.real * (down.cos - 1) -
                           a.imaginary * down.sin),
                   gain * (b.imaginary * (across.cos - 1) + b.real * across.sin +
                           a.imaginary * (down.cos - 1) + a.real * down.sin)};
    }
  };
  sum_waves(period, period.height, column, [&](int y, std::span<const double> smooth) {
    for (int x = 0; x < period.width; ++x) heights(x, y) += static_cast<float>(smooth[x]);
  });
  close_seams(heights);
}

Grid<float> blurred_tile(const Grid<float>& tile, double sigma) {
  const int margin = static_cast<int>(std::ceil(blur_reach * sigma));
  const Size padded{tile.width() + 2 * margin, tile.height() + 2 * margin};
  return repeated(blurred(repeated(one_period(tile), padded, margin), Domain::plane, sigma), tile.size(),
                  -margin);
}

}  // namespace scarp
