#include "scarp/render/lights/atmosphere.hpp"

#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

// Per metre at sea level, at 680, 550 and 440 nm. Ozone is taken to thin out as the gas does.
constexpr Rgb rayleigh(5.8e-6f, 13.5e-6f, 33.1e-6f);
constexpr Rgb ozone(1.2e-6f, 3.0e-6f, 0.15e-6f);
constexpr float aerosol = 10e-6f;
constexpr float aerosol_albedo = 0.9f;
constexpr float aerosol_asymmetry = 0.7f;
constexpr float gas_scale_height = 8000;  // Metres; the aerosols' is a quarter of it.
constexpr float scale_heights_to_top = 7;
// Light scattered more than once, or off the ground, as a share of the sunlight high overhead.
constexpr float fill = 1.15f;

constexpr Rgb fill_tint(0.72f, 1, 1.3f);  // Most of it has been scattered by the gas already.

constexpr Size sunlight_table = {96, 24};

}  // namespace

Atmosphere::Atmosphere(const Recipe& recipe)
    : depth_(scale_heights_to_top * gas_scale_height * recipe.stretch / earth_radius),
      gas_height_(depth_ / scale_heights_to_top),
      gas_scattering_(rayleigh * (earth_radius * recipe.mass / recipe.stretch)),
      ozone_absorption_(ozone * (earth_radius * recipe.mass / recipe.stretch)),
      aerosol_scattering_(aerosol * recipe.haze * earth_radius * recipe.mass / recipe.stretch),
      widest_shadow_(-1.2f * std::sqrt(1 - 1 / squared(top()))),
      sunlight_(sunlight_table, Rgb(0)) {
  constexpr int steps = 32;
  for (int row = 0; row < sunlight_.height(); ++row) {
    for (int column = 0; column < sunlight_.width(); ++column) {
      const float altitude = depth_ * squared(static_cast<float>(row) / (sunlight_table.height - 1));
      const float cosine =
          blend(widest_shadow_, 1.f, squared(static_cast<float>(column) / (sunlight_table.width - 1)));
      const Ray ray{zenith * (1 + altitude), {std::sqrt(std::max(0.f, 1 - cosine * cosine)), 0, cosine}};
      const float length = clip_to_ball(ray, top()).leave;
      Rgb optical_depth(0);
      // Below ground the air goes on thickening, which gives the planet's shadow a soft edge.
      for (int step = 0; step < steps; ++step) {
        const float along = (static_cast<float>(step) + 0.5f) / steps;
        const float height = std::max(ray.at(length * along * along).length() - 1, -depth_ / 2);
        optical_depth += extinction(density_at(height)) * (2 * along * length / steps);
      }
      sunlight_(column, row) = transmitted(optical_depth);
    }
  }
}

Atmosphere::Density Atmosphere::density_at(float altitude) const {
  const float gas = std::exp(-altitude / gas_height_);
  return {gas, squared(squared(gas))};
}

Rgb Atmosphere::extinction(Density density) const {
  return (gas_scattering_ + ozone_absorption_) * density.gas +
         Rgb(aerosol_scattering_ / aerosol_albedo * density.aerosol);
}

Rgb Atmosphere::sunlight(float altitude, float sun_cosine) const {
  return lookup(sunlight_, std::sqrt(saturated((sun_cosine - widest_shadow_) / (1 - widest_shadow_))),
                std::sqrt(saturated(altitude / depth_)));
}

Veil Atmosphere::along(const Ray& ray, Span span, const Vec3& sun, int steps) const {
  Veil veil;
  if (span.empty()) return veil;
  const float cosine = ray.direction.dot(sun);
  const float gas_phase = 3 / (16 * pi) * (1 + cosine * cosine);
  const float spread = 1 + squared(aerosol_asymmetry) - 2 * aerosol_asymmetry * cosine;
  const float aerosol_phase = (1 - squared(aerosol_asymmetry)) / (4 * pi * spread * std::sqrt(spread));

  // Distance grows as the square of the step's number, either way from the ray's lowest point.
  const float lowest = std::clamp(-ray.origin.dot(ray.direction), span.enter, span.leave);
  const float first = -std::sqrt(lowest - span.enter);
  const float stride = (std::sqrt(span.leave - lowest) - first) / static_cast<float>(steps);
  float from = span.enter;
  for (int step = 1; step <= steps; ++step) {
    const float root = first + stride * static_cast<float>(step);
    const float to = lowest + root * std::abs(root);
    const Vec3 point = ray.at((from + to) / 2);
    const float radius = std::sqrt(point.length2());
    const float altitude = std::max(radius - 1, 0.f);
    const float sun_cosine = point.dot(sun) / radius;
    const Density density = density_at(altitude);
    const Rgb gas = gas_scattering_ * density.gas;
    const Rgb dust(aerosol_scattering_ * density.aerosol);
    const Rgb ambient = fill_tint * sunlight(altitude + 1.5f * gas_height_, sun_cosine) *
                        (fill / (4 * pi) * (0.35f + 0.65f * saturated(2 * sun_cosine)));
    const Rgb scattered =
        (gas * gas_phase + dust * aerosol_phase) * sunlight(altitude, sun_cosine) + (gas + dust) * ambient;
    const Rgb loss = extinction(density);
    const Rgb through = transmitted(loss * (to - from));
    veil.glow += veil.transmittance * scattered * (Rgb(1) - through) / loss;
    veil.transmittance *= through;
    from = to;
  }
  return veil;
}

}  // namespace scarp
