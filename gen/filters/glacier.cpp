// Glaciers. Ice gathers above a snow line, runs down the terrain's valleys and melts below it. Each stream
// cuts a parabolic trough whose width and depth grow with its flux, after Hergarten (2021). So a small
// glacier's valley hangs above a large one's, its head is a cirque, and soft rock and the snout leave basins.
// Artefacts: no moraines; ice follows the valleys that were there, and never crosses a pass.
#include "scarp/gen/landforms/coarse_terrain.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp::filters {
namespace {

constexpr double glacier_bytes = 12;

// A flux of 1 is that of a square as wide as the longer side, if ice accumulated on it as on the summit.
constexpr float least_flux = 1.2e-4F;
constexpr float full_flux = 0.02F;
constexpr double size_exponent = 0.25;
constexpr float ablation_ratio =
    6;  // Ablation over accumulation. It is high since a tongue is wider than its one cell.

constexpr float wall_slope = 0.75F;    // The mean slope of a trough's wall, before deepening.
constexpr float cirque_depth = 1.6F;   // A cirque's depth over that of the trough below it.
constexpr float rock_variety = 0.45F;  // The share by which depth varies along a valley.
constexpr double rock_patch = 7;       // Cells.
constexpr double kept_roughness = 0.3;
constexpr double rounding = 0.008;  // The share of the relief over which a trough's shoulder is rounded.

std::vector<float> ice_fluxes(const CoarseTerrain& model, const Drainage& drainage, float snow_line) {
  const std::span<const float> heights = model.heights().values();
  std::vector<float> fluxes(heights.size());
  for (const int sample : drainage.downstream_order()) {
    const float balance = (heights[sample] - snow_line) / (model.relief() - model.base());
    fluxes[sample] += balance * (balance > 0 ? 1 : ablation_ratio) * model.cell() * model.cell();
    fluxes[sample] = std::max(fluxes[sample], 0.0F);
    if (drainage.receiver(sample) != sample) fluxes[drainage.receiver(sample)] += fluxes[sample];
  }
  return fluxes;
}

/// Smooth noise from about −1 to 1.
Grid<float> rock_softness(const CoarseTerrain& model, std::uint64_t seed) {
  Grid<float> softness(model.heights().size());
  std::int64_t index = 0;
  for (float& value : softness.values()) value = static_cast<float>(normal(nth_hash(seed, ++index)));
  softness = model.smoothed(softness, rock_patch);
  constexpr auto gain = static_cast<float>(3 * rock_patch);  // The blur leaves a deviation of 1 / (2σ√π).
  for (float& value : softness.values()) value = std::clamp(value * gain, -1.0F, 1.0F);
  return softness;
}

class Glacier final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("snowline", snowline_, takes::number(0, 1),
          "Ice gathers above this, from 0 at the shore to 1 at the summit. Lower gives longer glaciers.");
    p.add("depth", depth_, takes::number(0, 0.5),
          "How far the largest glaciers deepen their valleys, as a share of the relief.");
    p.add("width", width_, takes::number(0.02, 0.3),
          "The width of their troughs, as a share of the longer side.");
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, glacier_bytes);
    const HeightRange range = height_range(terrain.heights);
    if (range.span() == 0 || terrain.sea_level >= range.max) return;
    const CoarseTerrain model(terrain, request);
    if (model.relief() <= model.base()) return;
    const Grid<float> trough = model.upsampled(troughs(model, request.seed));
    const Grid<float> smooth = model.upsampled(model.heights());
    for_each_row(request.size.height, request.progress, [&](int y) {
      for (int x = 0; x < request.size.width; ++x) {
        const double rock = model.height_of(terrain.heights(x, y));
        const double scoured = trough(x, y) + kept_roughness * (rock - smooth(x, y));
        const double width = rounding * model.relief();
        if (rock > scoured - width)
          terrain.heights(x, y) = model.own_height(-rounded_max(-rock, -scoured, width));
      }
    });
  }

 private:
  /// The lowest of a bowl about each point of each glacier; above the summit where there is none.
  Grid<float> troughs(const CoarseTerrain& model, std::uint64_t seed) const {
    const CoarseTerrain::Streams streams = model.streams(model.heights());
    const float snow_line = std::lerp(model.base(), model.relief(), static_cast<float>(snowline_));
    const std::vector<float> fluxes = ice_fluxes(model, streams.drainage, snow_line);
    const Grid<float> softness = rock_softness(model, hash(seed));
    const float ceiling = 2 * model.relief();
    Grid<float> lowest(model.heights().size(), ceiling);
    std::vector<bool> is_fed(fluxes.size());
    for (const int sample : streams.drainage.downstream_order()) {
      if (fluxes[sample] < least_flux) continue;
      is_fed[streams.drainage.receiver(sample)] = true;
      const auto size =
          static_cast<float>(portable::pow(std::min(fluxes[sample] / full_flux, 1.0F), size_exponent));
      const float half_width = size * static_cast<float>(width_) / 2;
      const float depth = size * static_cast<float>(depth_) * model.relief() *
                          (is_fed[sample] ? 1 + rock_variety * softness.values()[sample] : cirque_depth);
      const float bed = model.heights().values()[sample] - depth;
      const float curvature = (depth + wall_slope * half_width) / (half_width * half_width);
      const float reach = std::min(std::sqrt((ceiling - bed) / curvature), 4 * half_width);
      model.for_each_within(sample, reach, [&](int other, float squared) {
        lowest.values()[other] = std::min(lowest.values()[other], bed + curvature * squared);
      });
    }
    return lowest;
  }

  double snowline_ = 0.2;
  double depth_ = 0.07;
  double width_ = 0.11;
};

}  // namespace

FilterEntry glacier() {
  return {{"glacier", "Rounds valleys into troughs, with cirques at their heads and rock basins for lakes."},
          make<Glacier>};
}

}  // namespace scarp::filters
