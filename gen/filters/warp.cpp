// Domain warping: each sample takes its height from a place that a smooth noise has moved. The shift is
// worked out on a lattice that is the same at any size, and heights are read by Catmull-Rom splines.
// Artefacts: ground that is stretched is smoother, and ground that is squeezed is rougher.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/heights/holes.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/fields/sampling.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/maths/spline.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp::filters {
namespace {

constexpr Fractal shift_noise{.octaves = 3, .hurst = 1.5};
constexpr int nodes_per_frequency = 48;  // Six to a unit of the finest octave.
constexpr float edge_shifts = 3;  // Over this many typical shifts, the part across a plane's edge fades.

using Four = float __attribute__((vector_size(4 * sizeof(float))));

Four catmull_rom(float t) {
  return ((Four{-0.5F, 1.5F, -1.5F, 0.5F} * t + Four{1, -2.5F, 2, -0.5F}) * t + Four{-0.5F, 0, 0.5F, 0}) * t +
         Four{0, 1, 0, 0};
}

/// Heights at any place. Beyond a plane's edge they are mirrored, and a tile and a sphere run on.
class Bicubic {
 public:
  explicit Bicubic(const Terrain& terrain) : terrain_(terrain), period_(period_of(terrain)) {}

  float operator()(float x, float y) const {
    const int left = static_cast<int>(x) - (x < 0 ? 1 : 0);
    const int top = static_cast<int>(y) - (y < 0 ? 1 : 0);
    const Four down = catmull_rom(y - static_cast<float>(top));
    const bool is_inside = left > 0 && top > 0 && left + 2 < period_.width && top + 2 < period_.height;
    Four sums{};
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) {
      Four values;
      if (is_inside) {
        __builtin_memcpy(&values, &terrain_.heights(left - 1, top - 1 + row), sizeof values);
      } else {
        for (int column = 0; column < 4; ++column) values[column] = beyond(left - 1 + column, top - 1 + row);
      }
      sums += down[row] * values;
    }
    sums *= catmull_rom(x - static_cast<float>(left));
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

 private:
  float beyond(int x, int y) const {
    const auto [width, height] = period_;
    const auto wrapped = [](int at, int count) { return (at % count + count) % count; };
    const auto mirrored = [&](int at, int count) {
      return count - 1 - std::abs(wrapped(at, std::max(2 * count - 2, 1)) - count + 1);
    };
    if (terrain_.is_periodic) return terrain_.heights(wrapped(x, width), wrapped(y, height));
    if (terrain_.domain == Domain::plane) return terrain_.heights(mirrored(x, width), mirrored(y, height));
    const int row = std::clamp(y < 0 ? -1 - y : y < height ? y : 2 * height - 1 - y, 0, height - 1);
    return terrain_.heights(wrapped(row == y ? x : x + width / 2, width), row);
  }

  const Terrain& terrain_;
  Size period_;
};

class Warp final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("amount", amount_, takes::number(0, 0.5),
          "The typical shift, as a share of the longer side, or of a sphere's diameter.");
    p.add("frequency", frequency_, takes::number(0.1, 16),
          "Roughly how many bends span half the longer side, or the sphere's radius.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    if (amount_ == 0) return;
    require_memory_per_sample(request.size, 2 * sizeof(float));
    const std::vector<Grid<float>> shifts = shifts_of(terrain, request);
    const SplineUpsampler spline(shifts[0].size(), request.size, terrain.domain, request.tile);
    const Grid<float> holed = has_holes(terrain) ? terrain.heights : Grid<float>();
    if (!holed.empty()) fill_holes(terrain.heights, terrain.domain);
    const Bicubic height_at(terrain);
    const Sampling ground(request, terrain.domain, 1);
    Grid<float> warped(request.size);
    for_each_row(request.size.height, request.progress, [&](int y) {
      Places moved = terrain.domain == Domain::sphere ? ground.row(y) : Places(request.size.width);
      for (int axis = 0; axis < std::ssize(shifts); ++axis) spline.add_row(shifts[axis], y, moved.axis(axis));
      (terrain.domain == Domain::sphere ? on_sphere : on_plane)(moved, request.size, y);
      const std::span<const float> columns = moved.axis(0);
      const std::span<const float> rows = moved.axis(1);
      const std::span<float> heights = warped.row(y);
      for (std::size_t x = 0; x < heights.size(); ++x) heights[x] = height_at(columns[x], rows[x]);
      for (int x = 0; x < holed.width(); ++x) heights[x] += 0 * holed(x, y);
    });
    terrain.heights = std::move(warped);
    terrain.tilings.clear();
  }

 private:
  /// Each turns a row's shifts, or its moved directions, into columns and rows.
  static void on_plane(Places& moved, Size /*size*/, int y) {
    for (float x = 0; float& column : moved.axis(0)) column += x++;
    for (float& row : moved.axis(1)) row += static_cast<float>(y);
  }

  static void on_sphere(Places& moved, Size size, int /*y*/) {
    for (int x = 0; x < size.width; ++x) {
      const double east = moved.axis(0)[x];
      const double beyond = moved.axis(1)[x];
      const double latitude = portable::turns_of(std::sqrt(east * east + beyond * beyond), moved.axis(2)[x]);
      moved.axis(0)[x] = static_cast<float>((portable::turns_of(east, beyond) + 0.5) * size.width - 0.5);
      moved.axis(1)[x] = static_cast<float>((0.5 - 2 * latitude) * size.height - 0.5);
    }
  }

  /// In samples east and south, or in radii along a sphere's three axes.
  std::vector<Grid<float>> shifts_of(const Terrain& terrain, const Request& request) const {
    const bool is_sphere = terrain.domain == Domain::sphere;
    const int side = nodes_per_frequency * static_cast<int>(std::ceil(frequency_)) * (is_sphere ? 4 : 1);
    const Size size = with_longer_side(request.size, terrain.domain, is_sphere ? side : side + 1);
    const Sampling lattice({.size = size, .tile = request.tile}, terrain.domain, frequency_);
    const double typical = amount_ * (is_sphere ? 2 : std::max(request.size.width, request.size.height) - 1);
    std::vector<Grid<float>> shifts;
    for (int axis = 0; axis < (is_sphere ? 3 : 2); ++axis) {
      const Noise noise(hash(request.seed, axis), lattice.dimensions(), shift_noise, Basis::even_simplex);
      Grid<float> shift(size);
      double squares = 0;
      for (int y = 0; y < size.height; ++y) {
        Places places = lattice.row(y);
        noise.evaluate(places);
        std::ranges::copy(places.heights(), shift.row(y).begin());
        for (const double value : places.heights()) squares += value * value;
      }
      // Two of the axes lie along the ground.
      const double gain = typical / std::sqrt(2 * squares / static_cast<double>(size.area()));
      const double margin = edge_shifts * amount_ * (side + 1);
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
          const int inside = axis == 0 ? std::min(x, size.width - 1 - x) : std::min(y, size.height - 1 - y);
          const double free = is_sphere || request.tile ? 1 : std::min(inside / margin, 1.0);
          shift(x, y) = static_cast<float>(shift(x, y) * gain * free * (2 - free));
        }
      }
      shifts.push_back(request.tile ? one_period(shift) : std::move(shift));
    }
    return shifts;
  }

  double amount_ = 0.05;
  double frequency_ = 1;
};

}  // namespace

FilterEntry warp() {
  return {{"warp", "Bends the ground sideways, so that straight things wander."}, make<Warp>};
}

}  // namespace scarp::filters
