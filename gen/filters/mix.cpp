// Combines the terrain with another: h + amount × (mode(h, with) − h).
#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"

namespace scarp::filters {
namespace {

enum class Mode { add, multiply, min, max, replace };

double combined(Mode mode, double height, double other) {
  switch (mode) {
    case Mode::add:
      return height + other;
    case Mode::multiply:
      return height * other;
    case Mode::min:
      return std::min(height, other);
    case Mode::max:
      return std::max(height, other);
    case Mode::replace:
      break;
  }
  return other;
}

class Mix final : public Filter {
 public:
  void declare(Parameters& p) override {
    const auto ends = [](const std::vector<double>& pair) { return Bounds{pair[0], pair[1]}; };
    const auto listed = [](Bounds range) { return std::vector{range.min, range.max}; };
    p.add("with", with_, NestedTerrain::codec(),
          "The other terrain. Its seed, size and domain are this one's unless it has its own.");
    p.add("mode", mode_, takes::choice<Mode>({"add", "multiply", "min", "max", "replace"}),
          "How the two combine.");
    p.add("amount", amount_, takes::number(-100, 100), "How far the heights go towards that.");
    p.add("range", range_,
          takes::converted<Bounds>({"[low, high]"}, takes::list(takes::any_number(), 2, 2), ends, listed),
          "What the other's lowest and highest become. Unset, two files keep their own heights; otherwise it "
          "adds up to this terrain's relief, multiplies by 0 to 1, or takes this terrain's range.");
  }

  void settle(const Value& /*table*/, const Host& host) override {
    with_.settle(host);
    keeps_heights_ = !range_ && host.is_file && with_.is_file();
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, 2 * sizeof(float));
    NestedTerrain::Laid other =
        with_.laid_on(terrain, request, request.size, keeps_heights_ ? Colours::refused : Colours::luma);
    if (request.tile) make_periodic(other.heights);
    const Bounds range = keeps_heights_ ? Bounds{other.range.min, other.range.max}
                         : range_       ? *range_
                                        : usual_range(terrain);
    const double span = other.range.span();
    const double gain = span > 0 ? (range.max - range.min) / span : 0;
    // One level alone is all at its highest, as a stroke on a clear sheet is.
    const double offset = keeps_heights_ && span > 0 ? 0 : range.max - gain * other.range.max;
    parallel_for(request.size.height, [&](int y) {
      const std::span<const float> others = other.heights.row(y);
      for (std::size_t x = 0; float& height : terrain.heights.row(y)) {
        const double value = offset + gain * others[x++];
        if (!std::isnan(value))
          height = static_cast<float>(height + amount_ * (combined(mode_, height, value) - height));
      }
    });
  }

 private:
  Bounds usual_range(const Terrain& terrain) const {
    if (mode_ == Mode::multiply) return {0, 1};
    const HeightRange own = height_range(terrain.heights);
    if (own.span() == 0) return {mode_ == Mode::add ? 0 : own.min, mode_ == Mode::add ? 1 : own.min + 1};
    return mode_ == Mode::add ? Bounds{0, own.span()} : Bounds{own.min, own.max};
  }

  NestedTerrain with_{Value::Table{{"algorithm", "simplex"}, {"ridged", true}}};
  Mode mode_ = Mode::add;
  double amount_ = 1;
  std::optional<Bounds> range_;
  bool keeps_heights_ = false;
};

}  // namespace

FilterEntry mix() {
  return {{"mix",
           "Adds another terrain or a painted picture, multiplies by it, or takes the higher or the lower."},
          make<Mix>};
}

}  // namespace scarp::filters
