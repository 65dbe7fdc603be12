#include "scarp/gen/subdivision/sampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scarp {
namespace {

int floor_of(double value) { return static_cast<int>(std::floor(value)); }

/// The weights of six points in a row, of which the third is at or just before a place.
class Taps {
 public:
  /// Linear weights keep coarse cells flat. On a lattice as fine as the raster they would blur some samples
  /// more than others, in bands that measure as creases. The `smooth` ones pass almost all that the measure
  /// sees: they are Lagrange's, sharpened by a fourth difference, and so are still exact for a cubic.
  Taps(double place, bool smooth) : first_(floor_of(place) - 2), on_point_(place == std::floor(place)) {
    const double t = place - std::floor(place);
    weights_ = {0, 0, static_cast<float>(1 - t), static_cast<float>(t), 0, 0};
    if (!smooth || on_point_) return;
    constexpr std::array<double, count> denominators = {-120, 24, -12, 12, -24, 120};
    constexpr std::array<double, count> fourth_difference = {1, -3, 2, 2, -3, 1};
    const double product = (t + 2) * (t + 1) * t * (t - 1) * (t - 2) * (t - 3);
    for (int n = 0; n < count; ++n) {
      weights_[n] = static_cast<float>(product / ((t - (n - 2)) * denominators[n]) +
                                       3.0 / 64 * t * (1 - t) * fourth_difference[n]);
    }
  }

  int first() const { return first_; }
  int last() const { return first_ + count - 1; }

  std::vector<float> weights() const { return {weights_.begin(), weights_.end()}; }

  /// `values` points at the first.
  float operator()(const float* values, std::ptrdiff_t stride) const {
    if (on_point_) return values[2 * stride];
    const auto pair = [&](int n) {
      return weights_[n] * values[n * stride] + weights_[n + 1] * values[(n + 1) * stride];
    };
    return (pair(0) + pair(4)) + pair(2);
  }

 private:
  static constexpr int count = 6;

  int first_;
  bool on_point_;
  std::array<float, count> weights_{};
};

}  // namespace

LatticeSampler::LatticeSampler(const Lattice& lattice, const LatticeWindow& window, bool resolved)
    : lattice_(lattice),
      window_(window),
      resolved_(resolved),
      triangular_(lattice.scheme().shape != CellShape::square),
      turned_(lattice.levels() % lattice.scheme().levels_per_round() != 0),
      along_(turned_ ? Step{-1, 2} : Step{1, 0}),
      across_(turned_ ? Step{1, 1} : Step{0, 1}) {}

Point LatticeSampler::place(int x, int y) const {
  const Scheme& scheme = lattice_.scheme();
  return scheme.place({window_.x.position(x), window_.y.position(y)}, scheme.rounds(lattice_.levels()));
}

Point LatticeSampler::on_lines(int x, int y) const {
  const Point at = place(x, y);
  return turned_ ? Point{(at.y - at.x) / 3, (2 * at.x + at.y) / 3} : at;
}

const float* LatticeSampler::point(const Patch& patch, int along, int across) const {
  return &patch.at(along * along_.i + across * across_.i, along * along_.j + across * across_.j);
}

void LatticeSampler::sample(Region block, Grid<float>& heights) const {
  // A triangular lattice leans, so its first column is under the block's lower left corner.
  const Step first{floor_of(place(block.first.i, block.last.j).x), floor_of(place(0, block.first.j).y)};
  const Step last{floor_of(place(block.last.i, block.first.j).x), floor_of(place(0, block.last.j).y)};
  const int reach_of_taps = turned_ ? 10 : triangular_ ? 6 : 3;
  const Patch patch = lattice_.patch(Region{first, last}.grown(reach_of_taps));
  triangular_ && !resolved_ ? by_triangles(patch, block, heights) : by_lines(patch, block, heights);
}

std::optional<Step> LatticeSampler::on_sheet(Step place) const {
  if (!triangular_) return place;
  const int column = 2 * place.i + place.j;
  if (!turned_) return Step{column, place.j};
  return column % 3 == 0 ? std::optional(Step{column / 3, place.j}) : std::nullopt;
}

std::vector<Step> LatticeSampler::sheet_directions() const {
  if (!triangular_) return {{1, 0}, {0, 1}};
  return {turned_ ? Step{0, 2} : Step{2, 0}, {1, 1}, {-1, 1}};
}

AxisWeights LatticeSampler::weights(RasterAxis axis, int sample) const {
  const Point at = axis == RasterAxis::columns ? on_lines(sample, 0) : on_lines(0, sample);
  const bool along_lines = (axis == RasterAxis::columns) != turned_;
  if (!along_lines || !triangular_) {
    const Taps taps(along_lines ? at.x : at.y, resolved_);
    return {taps.first(), taps.weights()};
  }
  // The points of even lines lie at the sheet's even places, and those of odd lines between them.
  const double along = at.x + at.y / 2;
  const std::array taps = {Taps(along, resolved_), Taps(along - 0.5, resolved_)};
  AxisWeights result{std::min(2 * taps[0].first(), 2 * taps[1].first() + 1)};
  result.weights.resize(2 * taps[0].weights().size());
  for (const int odd : {0, 1}) {
    int place = 2 * taps[odd].first() + odd - result.first;
    for (const float weight : taps[odd].weights()) {
      result.weights.at(place) = weight;
      place += 2;
    }
  }
  return result;
}

void LatticeSampler::by_lines(const Patch& patch, Region block, Grid<float>& heights) const {
  // Here x runs along the lattice's lines and y across them, whichever way they lie on the raster.
  if (turned_) block = {{block.first.j, block.first.i}, {block.last.j, block.last.i}};
  const auto locate = [&](int x, int y) { return turned_ ? on_lines(y, x) : on_lines(x, y); };
  const int width = block.size().width;

  // Each line of a triangular lattice starts half a step further along than the last.
  const double lean = triangular_ ? 0.5 : 0;
  std::array<std::vector<Taps>, 2> on_even_and_odd;
  for (int x = block.first.i; x <= block.last.i; ++x) {
    const Point at = locate(x, 0);
    on_even_and_odd[0].emplace_back(at.x + lean * at.y, resolved_);
    on_even_and_odd[1].emplace_back(at.x + lean * at.y - lean, resolved_);
  }

  const int first_line = Taps(locate(0, block.first.j).y, false).first();
  Grid<float> lines({width, Taps(locate(0, block.last.j).y, false).last() - first_line + 1});
  const std::ptrdiff_t stride = along_.i + along_.j * patch.heights.width();
  for (int line = first_line; line < first_line + lines.height(); ++line) {
    const std::vector<Taps>& taps = on_even_and_odd[line & 1];
    const float* start = point(patch, taps.front().first() - floor_of(lean * line), line);
    float* row = lines.row(line - first_line).data();
    for (int n = 0; n < width; ++n)
      row[n] = taps[n](start + (taps[n].first() - taps.front().first()) * stride, stride);
  }

  std::vector<float> result(width);
  for (int y = block.first.j; y <= block.last.j; ++y) {
    const Taps taps(locate(0, y).y, resolved_);
    const float* top = lines.row(taps.first() - first_line).data();
    float* __restrict out = turned_ ? result.data() : &heights(block.first.i, y);
    for (int n = 0; n < width; ++n) out[n] = taps(top + n, width);
    for (int n = 0; turned_ && n < width; ++n) heights(y, block.first.i + n) = out[n];
  }
}

void LatticeSampler::by_triangles(const Patch& patch, Region block, Grid<float>& heights) const {
  for (int y = block.first.j; y <= block.last.j; ++y) {
    for (int x = block.first.i; x <= block.last.i; ++x) {
      const Point at = on_lines(x, y);
      const Step cell{floor_of(at.x), floor_of(at.y)};
      const auto u = static_cast<float>(at.x - cell.i);
      const auto v = static_cast<float>(at.y - cell.j);
      const auto corner = [&](int along, int across) {
        return *point(patch, cell.i + along, cell.j + across);
      };
      // The cell is two triangles; `beyond` is the weight of the second one's own corner.
      const float beyond = std::max(u + v - 1, 0.0F);
      heights(x, y) = (1 - u - v + beyond) * corner(0, 0) + (u - beyond) * corner(1, 0) +
                      (v - beyond) * corner(0, 1) + beyond * corner(1, 1);
    }
  }
}

}  // namespace scarp
