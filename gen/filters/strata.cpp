// Strata: beds of hard rock stand as cliffs, and the soft ones between them wear back into benches. Each
// height moves by itself, along a rising curve, so slopes keep their direction.
// Artefacts: no overhangs; a cliff is only as sharp as the raster.
#include <algorithm>
#include <cmath>

#include "scarp/core/hash.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp::filters {
namespace {

constexpr double thickness_variety = 0.35;  // How far a bed's top strays, in mean thicknesses.
constexpr double least_hardness = 0.45;
constexpr double cliff_middle = 0.72;  // A cliff caps its bed, over this part of the old slope.
constexpr double cliff_breadth = 0.16;
constexpr double ledges_per_bed = 3.3;
constexpr double ledge_strength = 0.5;

/// Maps a depth in beds to a new one. Each bed's top and bottom stay.
double terraced(double at, double strength, std::uint64_t key) {
  const auto bottom_of = [&](double bed) {
    return bed + thickness_variety * (2 * uniform(hash(key, static_cast<std::int64_t>(bed))) - 1);
  };
  double bed = std::floor(at);
  if (at < bottom_of(bed)) --bed;
  if (at >= bottom_of(bed + 1)) ++bed;
  const double bottom = bottom_of(bed);
  const double thickness = bottom_of(bed + 1) - bottom;
  const double up = (at - bottom) / thickness;
  const double hardness =
      std::lerp(least_hardness, 1.0, uniform(hash(key, static_cast<std::int64_t>(bed), 1)));
  const double face = std::clamp((up - cliff_middle) / cliff_breadth + 0.5, 0.0, 1.0);
  // The slope below a cliff is its own rubble, and steepens toward it.
  const double stepped = (up * up + 2 * face * face * (3 - 2 * face)) / 3;
  return bottom + thickness * std::lerp(up, stepped, strength * hardness);
}

class Strata final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("beds", beds_, takes::whole(1, 64),
          "About how many bands of cliff there are, from shore to summit.");
    p.add("strength", strength_, takes::number(0, 1), "How far the hard beds stand out.");
    p.add("fold", fold_, takes::number(0, 1),
          "How far the beds rise and fall across the terrain, as a share of the relief. 0 lays them level.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    const HeightRange range = height_range(terrain.heights);
    const double base = terrain.sea_level.value_or(range.min);
    if (range.max <= base) return;
    const double thickness = (range.max - base) / beds_;
    const Size size = request.size;
    const bool is_sphere = terrain.domain == Domain::sphere;
    std::vector<double> folds;
    for (int x = 0; x < size.width; ++x) {
      const double wave = is_sphere ? longitude_of(x, size.width).sin
                                    : portable::turn(1.0 * x / std::max(size.width - 1, 1)).sin;
      folds.push_back(wave * fold_ * beds_ / 2);
    }
    for_each_row(size.height, request.progress, [&](int y) {
      const double narrowing = is_sphere ? latitude_of(y, size.height).cos : 1;
      for (int x = 0; x < size.width; ++x) {
        float& height = terrain.heights(x, y);
        if (!(height > base)) continue;
        const double above = (height - base) / thickness;
        const double at = above + folds[x] * narrowing;
        const double ledged =
            terraced(at * ledges_per_bed, ledge_strength * strength_, hash(request.seed, 1)) / ledges_per_bed;
        const double moved = terraced(ledged, strength_, hash(request.seed)) - at;
        // The lowest bed meets the shore where it was.
        height = static_cast<float>(base + thickness * (above + moved * std::min(above, 1.0)));
      }
    });
  }

 private:
  int beds_ = 6;
  double strength_ = 0.85;
  double fold_ = 0.03;
};

}  // namespace

FilterEntry strata() {
  return {{"strata", "Steps slopes into cliff bands and benches, as beds of hard and soft rock do."},
          make<Strata>};
}

}  // namespace scarp::filters
