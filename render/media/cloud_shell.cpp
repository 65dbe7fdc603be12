#include "scarp/render/media/cloud_shell.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr Size air_mass_raster{1024, 512};
constexpr float stormless_aridity = 0.67f;
constexpr float desert_clearing = 1.3f;  // Deviations.
constexpr float desert_sinking = 0.35f;

/// How high its top stands, as a logarithm.
float top_of(const CloudDepths& depths) {
  constexpr float anvil = 40;  // The optical depth at which a thunderhead begins to spread flat.
  constexpr CloudDepths rises{.low = 0.04f, .ice = 0.04f, .tower = 0.05f};
  // Low cloud levels off under its inversion, and its lumps do not show through ice.
  constexpr float inversion = 50;
  constexpr float hiding_ice = 2;
  const float low = depths.low / (1 + depths.low / inversion + depths.high() / hiding_ice);
  return std::log(1 + rises.low * low + rises.ice * depths.ice +
                  rises.tower * depths.tower * anvil / (anvil + depths.high()));
}

float opacity_of(float depth) { return 1 - droplets::diffused(depth); }

}  // namespace

CloudShell::CloudShell(const CloudSettings& settings, float footprint, const Ground& ground)
    : shape_(cloud_entry(settings.kind).shell),
      radius_(1 + std::max(static_cast<float>(settings.base.value_or(shape_.height)), 0.f) /
                      Atmosphere::earth_radius),
      footprint_(footprint),
      air_(air_mass_raster, AirMass{}) {
  const AirMasses masses(settings.seed);
  parallel_for(air_.height(), [&](int y) {
    for (int x = 0; x < air_.width(); ++x) {
      const Vec3 direction = direction_of({1. * x, 1. * y}, air_mass_raster);
      air_(x, y) = masses.at(direction);
      const auto [aridity, land] = ground(direction);
      air_(x, y).cloudiness -= desert_clearing * aridity;
      air_(x, y).ascent -= desert_sinking * aridity;
      air_(x, y).convection *= smoothstep(stormless_aridity, 0, aridity);
      air_(x, y).land = land;
    }
  });
  constexpr int points = 20000;
  constexpr int halvings = 14;
  std::vector<CloudColumn> columns;
  columns.reserve(points);
  for (int index = 0; index < points; ++index) columns.push_back(column(evenly_spread(index, points)));
  float step = 8;  // Twice this is beyond any weather.
  for (int halving = 0; halving < halvings; ++halving) {
    const auto covered = std::ranges::count_if(columns, [&](const CloudColumn& at) {
      return opacity_of(at.depths(dryness_).total()) > visible_opacity;
    });
    dryness_ += static_cast<double>(covered) > settings.coverage * points ? step : -step;
    step /= 2;
  }
}

CloudColumn CloudShell::column(const Vec3& direction) const {
  return {SphericalUv(direction).on(air_), shape_, direction, footprint_};
}

float CloudShell::opacity(const Vec3& direction) const {
  return opacity_of(column(direction).depths(dryness_).total());
}

CloudShell::Sight CloudShell::seen(const Vec3& direction, const Vec3& sun) const {
  constexpr float wrap = 0.04f;  // Its sides are lit a little past the terminator.
  constexpr float relief = 1.15f;
  constexpr float relief_pixels = 2.8f;
  constexpr float flat_footprint = 1.2e-3f;  // Beyond it, even a thunderhead's shadow is under a pixel.
  // A slope toward the sun gains less than one away from it loses, since light leaks through.
  constexpr float gain = 0.6f;
  constexpr float loss = 1.5f;
  constexpr float lowest_sun = 0.25f;  // A sine: longer shadows are too diffuse to show.
  constexpr float shadow_depth = 0.9f;
  constexpr float minnaert =
      0.7f;  // Its sides catch a low sun, so it dims more slowly than Lambert's law says.
  const float cosine = direction.dot(sun);
  const auto sunward = [&](float way) {
    return column(unit(direction + (sun - direction * cosine) * way)).depths(dryness_);
  };
  const CloudDepths own = sunward(0);
  const float opacity = opacity_of(own.total());
  const float lit = std::pow(saturated(blend(cosine, 1.f, wrap)), minnaert);
  if (lit == 0) return {opacity, 0, 1 - opacity};
  // Its tops are rough at every scale, so they are shaded by their rise over a few pixels.
  const float rise = top_of(sunward(relief_pixels * footprint_)) - top_of(own);
  const float shade =
      relief * std::min(flat_footprint / footprint_, 1.f) * std::tanh(rise * (rise > 0 ? loss : gain));
  // Ice and thunderheads are at the shell's own height, and cast their shadows on the cloud far below.
  const CloudDepths caster = sunward((radius_ - 1) / std::max(cosine, lowest_sun));
  const float cast = saturated(opacity_of(caster.high()) - opacity_of(own.high()));
  const float modelling = shade * smoothstep(-0.1f, 0.15f, cosine) * std::sqrt(saturated(cosine) + wrap);
  return {opacity, saturated(lit - modelling) * (1 - shadow_depth * cast), 1 - opacity_of(caster.total())};
}

}  // namespace scarp
