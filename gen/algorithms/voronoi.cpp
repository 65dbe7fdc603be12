// Fractal cellular noise: octaves of the distance to the nearest of some scattered points, one to each
// cell of a cubic lattice.
// Source: Worley's cellular noise.
// Artefacts: straight ridges around round basins.
#include <cmath>

#include "scarp/core/hash.hpp"
#include "scarp/gen/fields/field.hpp"

namespace scarp::algorithms {
namespace {

enum class Feature { basins, peaks };

using Periods = std::array<int, 3>;

/// The 3ᴺ scattered points nearest to one cell, relative to its corner.
template <int N>
class Neighbours {
 public:
  /// The cells repeat along each axis whose period is not 0.
  Neighbours(std::uint64_t key, const Periods& periods) : key_(key), periods_(periods) {}

  /// The distances to the nearest two. A point further than 1 might lie beyond the neighbours, so both are
  /// cut off there, which keeps the noise continuous.
  std::array<float, 2> nearest(std::array<float, N> place) {
    std::array<int, N> cell{};
    for (int axis = 0; axis < N; ++axis) {
      cell[axis] = static_cast<int>(place[axis]);
      cell[axis] -= place[axis] < static_cast<float>(cell[axis]) ? 1 : 0;
      place[axis] -= static_cast<float>(cell[axis]);
    }
    if (cell != cell_) scatter(cell);

    std::array<float, count> squares{};
    for (int axis = 0; axis < N; ++axis) {
      for (int n = 0; n < count; ++n)
        squares[n] += (points_[axis][n] - place[axis]) * (points_[axis][n] - place[axis]);
    }
    float first = 1;
    float second = 1;
    for (const float square : squares) {
      second = std::min(second, std::max(first, square));
      first = std::min(first, square);
    }
    return {std::sqrt(first), std::sqrt(second)};
  }

 private:
  static constexpr int count = N == 2 ? 9 : 27;

  void scatter(const std::array<int, N>& cell) {
    constexpr std::array<std::uint64_t, 3> strides = {0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f,
                                                      0x165667b19e3779f9};
    constexpr std::array powers = {1, 3, 9};
    cell_ = cell;
#pragma GCC unroll 27
    for (int n = 0; n < count; ++n) {
      std::uint64_t bits = key_;
      for (int axis = 0; axis < N; ++axis) {
        const int index = cell[axis] + n / powers[axis] % 3;
        const int period = N == 2 ? periods_[axis] : 0;
        bits += strides[axis] * (period > 0 ? (index % period + period) % period : index);
      }
      bits = mix(bits);
      for (int axis = 0; axis < N; ++axis) {
        const int step = n / powers[axis] % 3 - 1;
        const auto jitter = static_cast<std::uint16_t>(bits >> (16 * axis));
        points_[axis][n] = static_cast<float>(step) + static_cast<float>(jitter) * 0x1p-16F;
      }
    }
  }

  std::uint64_t key_;
  Periods periods_;
  std::optional<std::array<int, N>> cell_;
  std::array<std::array<float, count>, N> points_{};
};

template <int N>
void add_octave(const Octave& octave, const Periods& periods, Feature feature, Places& places) {
  // Roughly the mean of each feature, so that octaves do not pile up.
  const float middle = feature == Feature::basins ? (N == 2 ? 0.43F : 0.52F) : (N == 2 ? 0.26F : 0.18F);
  Neighbours<N> neighbours(octave.key, periods);
  for (int x = 0; x < places.count(); ++x) {
    std::array<float, N> place{};
    for (int axis = 0; axis < N; ++axis) {
      place[axis] = octave.shift[axis];
      for (int n = 0; n < N; ++n) place[axis] += octave.matrix[axis][n] * places.axis(n)[x];
    }
    const auto [first, second] = neighbours.nearest(place);
    places.heights()[x] +=
        2 * octave.amplitude * ((feature == Feature::basins ? first : second - first) - middle);
  }
}

class Voronoi final : public Field {
 public:
  Voronoi() { frequency_ = 1.2; }

  void declare(Parameters& p) override {
    declare_field(p);
    p.add("feature", feature_, takes::choice<Feature>({"basins", "peaks"}),
          "What each cell is: the distance to the nearest point, or how much further the second nearest is.");
  }

  Terrain generate(const Request& request) const override {
    std::vector<Octave> octaves = make_octaves(request.seed, position_dimensions(), fractal(request));
    std::vector<Periods> periods(octaves.size());
    for (std::size_t n = 0; n < octaves.size() && tile_; ++n)
      periods[n] = wrap(octaves[n], 1 << n, request.size);
    return sample(request, [&](Places& places, int /*y*/) {
      for (std::size_t n = 0; n < octaves.size(); ++n)
        (domain() == Domain::plane ? add_octave<2> : add_octave<3>)(octaves[n], periods[n], feature_, places);
    });
  }

 private:
  /// A slice through cells of four dimensions would miss their points, and blunt the basins.
  bool is_on_torus() const override { return false; }

  /// Lays an octave square to the raster, with a whole number of cells along each side.
  Periods wrap(Octave& octave, int fineness, Size size) const {
    const std::array steps = {size.width - 1, size.height - 1};
    Periods periods{};
    octave.matrix = {};
    for (int axis = 0; axis < 2; ++axis) {
      const double side = 2 * frequency_ * steps[axis] / std::ranges::max(steps);
      periods[axis] = std::max(static_cast<int>(std::lround(side * fineness)), 1);
      octave.matrix[axis][axis] = static_cast<float>(periods[axis] / side);
    }
    return periods;
  }

  Feature feature_ = Feature::basins;
};

}  // namespace

AlgorithmEntry voronoi() {
  return {{.name = "voronoi",
           .summary = "Sums octaves of the distance to scattered points, making basins and sharp ridges.",
           .source = "Worley's cellular noise",
           .domains = {Domain::plane, Domain::sphere},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves"},
          make<Voronoi>};
}

}  // namespace scarp::algorithms
