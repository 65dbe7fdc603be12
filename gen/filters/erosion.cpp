// Stream-power erosion, run to its steady state. The terrain is taken as a map of uplift, and is carved on
// rasters from coarse to fine. The valleys are those of one raster, whatever the terrain's size: finer ones
// add gullies. Artefacts: no lakes or deposits, but for the level floor of a hollow that has been filled.
#include <algorithm>
#include <cmath>
#include <utility>

#include "scarp/core/limits.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/landforms/base_level.hpp"
#include "scarp/gen/landforms/stream_power.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp::filters {
namespace {

constexpr int coarsest_side = 24;
constexpr double working_bytes = 56;

constexpr int usual_resolution = 513;
constexpr double softening = 0.6;  // Samples.

// A raster finer than the valleys' changes nothing wider than this, in samples, or deeper, as a share of the
// summit.
constexpr double gully_size = 2;
constexpr double gully_depth = 0.025;

/// A terrain made afresh is the same ground if it differs by less than this share of the relief, as an RMS.
constexpr double same_ground = 0.04;

/// The uplift at the base level. That at the summit is 1 more.
constexpr float lowland_uplift = 0.2F;

/// Below this share of the relief, draining land loses that uplift, so that low ground stays low.
constexpr float lowland_height = 0.1F;

int longer_side(Size size) { return std::max(size.width, size.height); }

/// From the whole raster down to the coarsest, each half the last.
std::vector<Grid<float>> pyramid(Grid<float> finest, Domain domain) {
  std::vector<Grid<float>> levels;
  levels.push_back(std::move(finest));
  while (longer_side(levels.back().size()) > coarsest_side) {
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

/// The terrain with that longer side: made afresh if it can be, since then its bits owe nothing to its own
/// size.
Terrain guide_of(const Terrain& terrain, const Request& request, int side) {
  Terrain guide = request.remake ? request.remake(side) : Terrain();
  const Size size =
      guide.heights.empty() ? with_longer_side(request.size, terrain.domain, side) : guide.heights.size();
  Grid<float> own = resampled(terrain.heights, terrain.domain, size);
  double squares = 0;
  for (std::size_t n = 0; n < guide.heights.values().size(); ++n) {
    const double difference = 1. * guide.heights.values()[n] - own.values()[n];
    squares += std::isnan(difference) ? 0 : difference * difference;
  }
  const bool is_same = std::sqrt(squares / static_cast<double>(size.area())) <
                       same_ground * height_range(terrain.heights).span();
  if (!guide.heights.empty() && is_same) return guide;
  return {.heights = std::move(own),
          .domain = terrain.domain,
          .sea_level = terrain.sea_level,
          .is_periodic = terrain.is_periodic};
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
    p.add("outlets", outlets_, takes::choice<Outlets>({"edges", "lowest"}),
          "With edges, all land drains to the sea or off the edge, and plains stay. With lowest, rivers end "
          "in the "
          "lowest ground, and leave hollows for lakes.");
    p.add("resolution", resolution_, takes::whole(coarsest_side, max_raster_side / 2, Unit::samples),
          "The longer side of the grid that valleys are found on, or half a sphere's width, so that every "
          "size shows "
          "the same ones. Unset, 513; with the lowest outlets, the terrain's own.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, working_bytes + (request.tile ? 3 * sizeof(float) : 0));
    if (strength_ == 0) return;
    const bool drains = outlets_ == Outlets::edges;
    const int rows = resolution_.value_or(usual_resolution);
    const int side = terrain.domain == Domain::sphere ? rows / 2 * 4 : rows;
    std::optional<Terrain> guide;
    if ((drains || resolution_) && side != longer_side(request.size)) {
      require_memory_per_sample(with_longer_side(request.size, terrain.domain, side), working_bytes);
      guide = guide_of(terrain, request, side);
    }
    BaseLevel base(guide ? *guide : terrain, outlets_, base_);
    if (base.land.empty()) return;
    if (base.is_sea && !base_) base.height = terrain.sea_level.value_or(base.height);
    if (!base.plains.empty()) base.plains = resampled(base.plains, terrain.domain, request.size);
    const auto [carved, summit] = steady_state(base, terrain.domain, request);
    if (summit <= 0) return;

    const float lowest_land = std::nextafter(base.height, HUGE_VALF);
    for (std::size_t n = 0; n < carved.values().size(); ++n) {
      float& height = terrain.heights.values()[n];
      if (height < base.height && !base.is_sea && !drains)
        height += static_cast<float>(strength_) * (base.height - height);
      if (!(height > base.height) && (base.is_sea || !drains)) continue;
      const double target = base.height + base.relief * carved.values()[n] / summit +
                            (base.plains.empty() ? 0 : base.plains.values()[n]);
      // What is left of a ridge would dam the river that has cut through it.
      const double valley = drains ? std::max(1 - carved.values()[n] / (summit * lowland_height), 0.0) : 0;
      const double strength = strength_ * (1 + valley * (1 - strength_));
      height = static_cast<float>(height + strength * (target - height));
      if (base.is_sea || !drains) height = std::max(height, lowest_land);
    }
    if (drains)
      fill_closed_hollows(terrain, base.is_sea ? std::optional(base.height) : std::nullopt, request.seed);
  }

 private:
  struct Carved {
    Grid<float> heights;  ///< At the request's size.
    double summit;        ///< On the valleys' own raster.
  };

  /// `land` is 1 at the summit. Rivers end where it is at most 0, or else at its least.
  void carve_level(Grid<float>& heights, Grid<float> land, const Grid<float>& hardness, Domain domain,
                   int level, const Request& request) const {
    const float shore = std::max(height_range(land).min, 0.0F);
    Grid<std::uint8_t> outlets(land.size());
    for (std::size_t n = 0; n < land.values().size(); ++n) {
      float& uplift = land.values()[n];
      outlets.values()[n] = uplift <= shore ? 1 : 0;
      if (uplift <= shore) heights.values()[n] = 0;
      uplift += lowland_uplift * (outlets_ == Outlets::edges ? std::min(uplift / lowland_height, 1.0F) : 1);
    }
    Drainage drainage(std::move(outlets), domain, hash(request.seed, level), request.tile);
    carve(heights, drainage, land, hardness, SlopeLaw(concavity_, hillslope_),
          level == 0 ? 40 : std::max(8, 28 - 4 * level));
  }

  Carved steady_state(BaseLevel& base, Domain domain, const Request& request) const {
    const Size valleys = base.land.size();
    std::vector<Grid<float>> levels = pyramid(std::move(base.land), domain);
    std::ranges::reverse(levels);
    const int own_side = longer_side(request.size);
    while (levels.size() > 1 && longer_side(levels[levels.size() - 2].size()) >= own_side) levels.pop_back();
    const std::size_t last_of_valleys = levels.size() - 1;
    while (longer_side(levels.back().size()) < own_side) {
      const int side = 2 * longer_side(levels.back().size()) - (domain == Domain::plane ? 1 : 0);
      levels.push_back(
          resampled(levels.back(), domain,
                    side < own_side ? with_longer_side(request.size, domain, side) : request.size));
    }
    const auto smoothed = [&](const Grid<float>& values, double sigma) {
      return request.tile ? blurred_tile(values, sigma) : blurred(values, domain, sigma);
    };
    StepCounter counter(request.progress, "erosion", std::ssize(levels));
    Grid<float> heights = levels.front();
    Grid<float> hardness(heights.size(), 1);
    double summit = 0;
    for (int level = 0; Grid<float> & land : levels) {
      const Size size = land.size();
      if (base.mouth) {
        const Point mouth = corresponding(*base.mouth, valleys, size, domain);
        land(std::clamp<int>(std::lround(mouth.x), 0, size.width - 1),
             std::clamp<int>(std::lround(mouth.y), 0, size.height - 1)) = 0;
      }
      const std::uint64_t key = hash(request.seed, level);
      Grid<float> drift =
          std::cmp_greater(level, last_of_valleys) ? resampled(heights, domain, size) : Grid<float>();
      // Jitter, and rock whose hardness varies at every scale, keep valleys from running straight.
      if (level > 0) heights = resampled(heights, domain, size, 0.35, hash(key));
      hardness = resampled(hardness, domain, size);
      vary(hardness, 0.45 / (1 + 0.55 * level), hash(key, 1));
      if (request.tile) {
        Grid<float> period = one_period(heights);
        carve_level(period, one_period(land), one_period(hardness), domain, level, request);
        heights = repeated(period, size);
      } else {
        carve_level(heights, std::move(land), hardness, domain, level, request);
      }
      if (!drift.empty()) {
        std::ranges::transform(heights.values(), drift.values(), drift.values().begin(), std::minus());
        const Grid<float> broad = smoothed(drift, gully_size);
        const auto deepest = static_cast<float>(gully_depth * summit);
        for (std::size_t n = 0; const float change : drift.values()) {
          heights.values()[n] += std::clamp(change - broad.values()[n], -deepest, deepest) - change;
          ++n;
        }
      }
      if (std::cmp_equal(level, last_of_valleys) && level + 1 < std::ssize(levels))
        summit = height_range(smoothed(heights, softening)).max;
      counter.step();
      ++level;
    }
    heights = smoothed(heights, softening);
    if (summit == 0) summit = height_range(heights).max;
    return {heights.size() == request.size ? std::move(heights) : resampled(heights, domain, request.size),
            summit};
  }

  double strength_ = 0.9;
  double concavity_ = 0.5;
  double hillslope_ = 0.018;
  std::optional<double> base_;
  Outlets outlets_ = Outlets::edges;
  std::optional<int> resolution_;
};

}  // namespace

FilterEntry erosion() {
  return {{"erosion", "Carves branching valleys and sharp ridges, by the stream-power law."}, make<Erosion>};
}

}  // namespace scarp::filters
