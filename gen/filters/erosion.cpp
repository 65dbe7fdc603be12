// Stream-power erosion, run to its steady state. The terrain is taken as a map of uplift U, and rivers cut
// down until erosion balances it, at which the slope is proportional to U·A^−concavity for a drained area A.
// Heights then follow by climbing each river from its mouth. Routing and climbing alternate, so that divides
// migrate and streams capture each other, on rasters from coarse to fine.
// Artefacts: no lakes or deposits; rivers do not leave by a plane's edges.
#include <algorithm>
#include <bit>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/hydrology/drainage.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp::filters {
namespace {

constexpr int coarsest_side = 24;
constexpr double working_bytes = 56;

/// Where there is no sea, rivers end on this share of the area, which silts up into a plain.
constexpr double plain_share = 0.04;

/// The uplift at the base level. That at the summit is 1 more.
constexpr float lowland_uplift = 0.2F;

/// No slope is steeper than a hillslope's at this uplift: beyond it, landslides keep pace.
constexpr float threshold_uplift = 0.6F;

/// (A + hillslope²)^−concavity, from a table over the leading bits of A.
class SlopeLaw {
 public:
  SlopeLaw(double concavity, double hillslope)
      : slopes_((std::bit_cast<std::uint32_t>(4.0F) >> dropped_bits)) {
    for (std::uint32_t n = 0; n < slopes_.size(); ++n) {
      const double area = std::bit_cast<float>(n << dropped_bits);
      slopes_[n] = static_cast<float>(portable::pow(area + hillslope * hillslope, -concavity));
    }
  }

  float operator()(float area) const { return slopes_[std::bit_cast<std::uint32_t>(area) >> dropped_bits]; }

 private:
  static constexpr int dropped_bits = 18;
  std::vector<float> slopes_;
};

/// From the whole raster down to the coarsest, each half the last.
std::vector<Grid<float>> pyramid(Grid<float> finest, Domain domain) {
  std::vector<Grid<float>> levels;
  levels.push_back(std::move(finest));
  while (std::max(levels.back().width(), levels.back().height()) > coarsest_side) {
    const Size size = levels.back().size();
    levels.push_back(resampled(levels.back(), domain, {(size.width + 1) / 2, (size.height + 1) / 2}));
  }
  return levels;
}

/// Multiplies each value by a random factor within `spread` of 1.
void vary(Grid<float>& values, double spread, std::uint64_t key) {
  std::int64_t index = 0;
  for (float& value : values.values())
    value *= static_cast<float>(1 + spread * (2 * uniform(nth_hash(key, ++index)) - 1));
}

/// Moves `heights` towards the steady state. `land` is 0 at the base level and 1 at the summit.
void carve(Grid<float>& heights, const Grid<float>& land, const Grid<float>& hardness, Domain domain,
           const SlopeLaw& law, int passes, std::uint64_t key, bool periodic) {
  const std::span<float> values = heights.values();
  const float shore = std::max(height_range(land).min, 0.0F);
  Grid<std::uint8_t> outlets(land.size());
  for (std::size_t n = 0; n < values.size(); ++n) {
    outlets.values()[n] = land.values()[n] <= shore ? 1 : 0;
    if (outlets.values()[n] != 0) values[n] = 0;
  }
  Drainage drainage(std::move(outlets), domain, key, periodic);
  drainage.fill_hollows(heights);

  const float steepest = threshold_uplift * law(0);
  std::vector<float> steady(values.size());
  for (int pass = 0; pass < passes; ++pass) {
    drainage.route(heights);
    const std::vector<int>& order = drainage.downstream_order();
    for (auto sample = order.rbegin(); sample != order.rend(); ++sample) {
      const int below = drainage.receiver(*sample);
      const float slope =
          std::min((lowland_uplift + land.values()[*sample]) * law(drainage.area(*sample)), steepest);
      const float rise = drainage.distance_to_receiver(*sample) * hardness.values()[*sample] * slope;
      steady[*sample] = below == *sample ? values[below] : steady[below] + rise;
    }
    // Both surfaces fall along every stream, so their mean has no hollows either.
    for (std::size_t n = 0; n < values.size(); ++n) values[n] = (values[n] + steady[n]) / 2;
  }
}

class Erosion final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("strength", strength_, takes::number(0, 1), "How far the terrain goes towards the steady state.");
    p.add("concavity", concavity_, takes::number(0.1, 0.7),
          "Slope falls as drained area to this power. More gives flatter valleys and more, smaller peaks.");
    p.add("hillslope", hillslope_, takes::number(0.001, 0.2),
          "How far water runs before it cuts a valley, as a share of the longer side. More gives broader "
          "peaks.");
    p.add(
        "base", base_, takes::number(0, 0.99),
        "Rivers end in this share of the area, the lowest, which is left alone. Unset, the terrain's own sea "
        "or else a small plain.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, working_bytes + (request.tile ? 3 * sizeof(float) : 0));
    const Domain domain = terrain.domain;
    const float base = terrain.sea_level && !base_
                           ? *terrain.sea_level
                           : area_quantile(terrain.heights, domain, base_.value_or(plain_share));
    const double relief = static_cast<double>(height_range(terrain.heights).max) - base;
    if (relief <= 0) return;

    // Water that reaches a hole is gone, as it is at the sea.
    Grid<float> land(request.size);
    std::ranges::transform(terrain.heights.values(), land.values().begin(), [&](float height) {
      return std::isnan(height) ? 0 : static_cast<float>((static_cast<double>(height) - base) / relief);
    });
    const Grid<float> carved = steady_state(std::move(land), domain, request);

    const double summit = height_range(carved).max;
    if (summit <= 0) return;
    const float lowest_land = std::nextafter(base, HUGE_VALF);
    for (std::size_t n = 0; n < carved.values().size(); ++n) {
      float& height = terrain.heights.values()[n];
      if (height < base && !terrain.sea_level && !base_)
        height += static_cast<float>(strength_) * (base - height);
      if (!(height > base)) continue;
      const double target = base + relief * carved.values()[n] / summit;
      height = std::max(static_cast<float>(height + strength_ * (target - height)), lowest_land);
    }
  }

 private:
  Grid<float> steady_state(Grid<float> land, Domain domain, const Request& request) const {
    const SlopeLaw law(concavity_, hillslope_);
    const std::vector<Grid<float>> levels = pyramid(std::move(land), domain);
    const int count = static_cast<int>(levels.size());
    StepCounter counter(request.progress, "erosion", count);
    Grid<float> heights = levels.back();
    Grid<float> hardness(heights.size(), 1);
    for (int level = 0; level < count; ++level) {
      const Grid<float>& ground = levels[count - 1 - level];
      const std::uint64_t key = hash(request.seed, level);
      // Jitter, and rock whose hardness varies at every scale, keep valleys from running straight.
      if (level > 0) heights = resampled(heights, domain, ground.size(), 0.35, hash(key));
      hardness = resampled(hardness, domain, ground.size());
      vary(hardness, 0.45 / (1 + 0.55 * level), hash(key, 1));
      const int passes = level == 0 ? 40 : std::max(8, 28 - 4 * level);
      if (request.tile) {
        Grid<float> period = one_period(heights);
        carve(period, one_period(ground), one_period(hardness), domain, law, passes, key, true);
        heights = repeated(period, ground.size());
      } else {
        carve(heights, ground, hardness, domain, law, passes, key, false);
      }
      counter.step();
    }
    constexpr double softening = 0.6;  // Samples.
    return request.tile ? blurred_tile(heights, softening) : blurred(heights, domain, softening);
  }

  double strength_ = 0.9;
  double concavity_ = 0.5;
  double hillslope_ = 0.018;
  std::optional<double> base_;
};

}  // namespace

FilterEntry erosion() {
  return {{"erosion", "Carves branching valleys and sharp ridges, by the stream-power law."}, make<Erosion>};
}

}  // namespace scarp::filters
