// A coast of a given outline. The shore is where the signed distance to the outline, plus a fractal noise, is
// 0. From there the land rises, and the sea floor sinks, to the terrain's own forms. The noise is the
// filter's own, so the shore is fractal even where the terrain is smooth. Artefacts: parts of the outline
// that are narrower than `wander` break up into islets.
#include <algorithm>
#include <cmath>

#include "scarp/core/features/spot_heights.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/fields/sampling.hpp"
#include "scarp/gen/landforms/distance.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/spline.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"

namespace scarp::filters {
namespace {

constexpr int lattice_side = 385;  // Of the distance. A sphere's is twice as wide.
constexpr double inland_blur = 6;  // Cells. It rounds off the ridges that a distance has between two shores.

// In wanders.
constexpr float shore_band = 3;  // Beyond this from the outline, the noise has faded out.
constexpr double bay_size = 3;
constexpr float noise_height = 1.5F;

constexpr float lowest_ground = 0.12F;  // What the terrain's lowest becomes, as a share of its highest.
constexpr float shore_slope = 0.3F;     // Beside the mean slope from the shore inland.
constexpr float sea_depth = 0.25F;      // Of the land's height.

class Coast final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("shape", shape_, Stencil::codec(),
          "The land: a picture's light parts, or a file's areas. It must be given.");
    p.add("wander", wander_, takes::number(0.001, 0.1),
          "About the most that the shore strays from the outline, as a share of the longer side or of a "
          "sphere's diameter.");
    p.add("hurst", hurst_, takes::number(0.3, 1),
          "The shore's dimension is 2 less this. Higher is smoother.");
    p.add("rise", rise_, takes::number(0.01, 1),
          "How far in the land reaches its full height, as a share of the way to its remotest point.");
  }

  void settle(const Value& table, const Host& host) override {
    if (!shape_)
      refuse(table.origin.prefix() + "the filter coast needs a shape: a picture, or a file of areas");
    shape_->settle(host);
    origin_ = table.find("shape")->origin;
  }

  void apply(Terrain& terrain, const Request& request) const override {
    const Grid<float> lattice = distances(terrain, request);
    const SplineUpsampler spline(lattice.size(), request.size, terrain.domain, request.tile);
    const auto wander = static_cast<float>(2 * wander_);
    const float per_reach = 1 / std::max(static_cast<float>(rise_) * height_range(lattice).max, wander);
    const Sampling ground(request, terrain.domain, 1 / (bay_size * wander));
    const Noise noise(request.seed, ground.dimensions(), {std::max(ground.shown_octaves(), 2), hurst_},
                      Basis::even_simplex);

    const HeightRange range = height_range(terrain.heights);
    const bool has_sea = terrain.sea_level && *terrain.sea_level < range.max;
    const float sea = has_sea ? *terrain.sea_level : 0;
    const float foot = has_sea ? sea : range.min;
    const float relief = range.max > foot ? range.max - foot : std::max(std::abs(foot), 1.0F);
    const auto per_height = static_cast<float>(range.span() > 0 ? 1 / range.span() : 0);
    const float lowest_land = std::nextafter(sea, HUGE_VALF);
    for_each_row(request.size.height, request.progress, [&](int y) {
      std::vector<float> inland(request.size.width);
      spline.add_row(lattice, y, inland);
      roughen(inland, ground.row(y), noise, wander);
      const std::span<float> heights = terrain.heights.row(y);
      for (std::size_t x = 0; x < heights.size(); ++x) {
        const float way = std::min(std::abs(inland[x]) * per_reach, 1.0F);
        const float ramp = shore_slope * way * (2 - way) + (1 - shore_slope) * way * way * (3 - 2 * way);
        const float own = (1 - lowest_ground) * (heights[x] - range.min) * per_height;
        const float land = std::max(sea + relief * ramp * (lowest_ground + own), lowest_land);
        heights[x] = inland[x] > 0 ? land : sea - sea_depth * relief * ramp * (1 - own);
      }
    });
    terrain.sea_level = sea;
  }

 private:
  /// Adds the noise to the distances that are near the outline.
  static void roughen(std::span<float> inland, Places row, const Noise& noise, float wander) {
    std::vector<int> near;
    for (int x = 0; x < std::ssize(inland); ++x) {
      if (std::abs(inland[x]) < shore_band * wander) near.push_back(x);
    }
    if (near.empty()) return;
    Places places(static_cast<int>(near.size()));
    for (int axis = 0; axis < Places::max_dimensions; ++axis)
      std::ranges::transform(near, places.axis(axis).begin(),
                             [all = row.axis(axis)](int x) { return all[x]; });
    noise.evaluate(places);
    for (const float* value = places.heights().data(); const int x : near) {
      const float away = inland[x] / (shore_band * wander);
      inland[x] += noise_height * wander * *value++ * (1 - away * away) * (1 - away * away);
    }
  }

  Grid<float> distances(const Terrain& terrain, const Request& request) const {
    const Size size = with_longer_side(
        request.size, terrain.domain, terrain.domain == Domain::sphere ? 2 * lattice_side - 2 : lattice_side);
    const Grid<float> weights = shape_->weights_on(terrain, request, size);
    Grid<float> sharp = weights.empty() ? weights : signed_distance(weights, terrain.domain, request.tile);
    if (sharp.empty()) {
      refuse(origin_.prefix() +
             "the coast's shape is empty, or is all land: it needs light and dark parts, or areas whose "
             "outline lies on the terrain");
    }
    const Grid<float> soft =
        request.tile ? blurred_tile(sharp, inland_blur) : blurred(sharp, terrain.domain, inland_blur);
    const auto blurred_from =
        static_cast<float>(2 * inland_blur * Sampling({.size = size}, terrain.domain, 1).spacing());
    for (const float* smooth = soft.values().data(); float& distance : sharp.values())
      distance += std::min(std::abs(distance) / blurred_from, 1.0F) * (*smooth++ - distance);
    return request.tile ? one_period(sharp) : sharp;
  }

  std::optional<Stencil> shape_;
  Origin origin_;
  double wander_ = 0.015;
  double hurst_ = 0.7;
  double rise_ = 0.45;
};

}  // namespace

FilterEntry coast() {
  return {{"coast", "Makes land inside a shape and sea outside it, with a fractal shore."}, make<Coast>};
}

}  // namespace scarp::filters
