// Midpoint displacement in one dimension: each midpoint is the average of its two ends plus a random
// offset. The terrain is that profile, running west to east, repeated on every row.
// Artefacts: except at H = 0.5 the increments are not stationary; old points are kinks.
#include <algorithm>
#include <bit>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/subdivision/roughness.hpp"

namespace scarp::algorithms {
namespace {

class MidpointProfile final : public Algorithm {
 public:
  void declare(Parameters& p) override { roughness_.declare(p); }
  void settle(const Value& table, const Request& /*request*/) override { roughness_.settle(table); }
  Form form() const override { return Form::profile; }

  Terrain generate(const Request& request) const override {
    const int last = request.size.width - 1;
    const int levels = roughness_.levels(std::bit_width(static_cast<unsigned>(last - 1)));
    const int intervals = 1 << levels;
    std::vector<double> points(intervals + 1);
    points.front() = normal(hash(request.seed, 0, 0));
    points.back() = normal(hash(request.seed, 0, 1));
    for (int level = 1; level <= levels; ++level) {
      const int step = intervals >> level;
      const double deviation = portable::exp2(-roughness_.hurst() * level);
      for (int n = step; n < intervals; n += 2 * step) {
        points[n] = (points[n - step] + points[n + step]) / 2 +
                    deviation * normal(hash(request.seed, level, n / step));
      }
    }

    Terrain terrain = blank_terrain(request.size);
    const std::span<float> profile = terrain.heights.row(0);
    for (int x = 0; x <= last; ++x) {
      const double place = static_cast<double>(x) * intervals / last;
      const int below = std::min(static_cast<int>(place), intervals - 1);
      profile[x] =
          static_cast<float>((below + 1 - place) * points[below] + (place - below) * points[below + 1]);
    }
    for (int y = 1; y < request.size.height; ++y) std::ranges::copy(profile, terrain.heights.row(y).begin());
    return terrain;
  }

 private:
  Roughness roughness_;
};

}  // namespace

AlgorithmEntry midpoint_profile() {
  return {{.name = "midpoint-profile",
           .summary = "A skyline: displaces the midpoint of each segment of a line.",
           .family = Family::displacement,
           .source = "Classic midpoint displacement",
           .complexity = "n"},
          make<MidpointProfile>};
}

}  // namespace scarp::algorithms
