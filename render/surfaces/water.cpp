#include "scarp/render/surfaces/water.hpp"

namespace scarp {

float refracted_cosine(float cosine) { return std::sqrt(1 - (1 - cosine * cosine) / squared(water_index)); }

float fresnel_reflectance(float cosine) {
  cosine = saturated(cosine);
  const float inside = refracted_cosine(cosine);
  const float across = (cosine - water_index * inside) / (cosine + water_index * inside);
  const float along = (water_index * cosine - inside) / (water_index * cosine + inside);
  return (across * across + along * along) / 2;
}

Vec3 reflected(const Vec3& direction, const Vec3& normal) {
  return direction - normal * (2 * direction.dot(normal));
}

Vec3 refracted(const Vec3& direction, const Vec3& normal) {
  const float cosine = -direction.dot(normal);
  return direction / water_index + normal * (cosine / water_index - refracted_cosine(cosine));
}

float glint(const Vec3& eye, const Vec3& sun, const Vec3& normal, float slope) {
  const float eye_cosine = eye.dot(normal);
  const float sun_cosine = sun.dot(normal);
  if (eye_cosine <= 0 || sun_cosine <= 0) return 0;
  const Vec3 facet = unit(eye + sun);
  const float upright = facet.dot(normal);
  const float exponent = (1 / squared(upright) - 1) / squared(slope);
  if (exponent > 20) return 0;
  const float density = std::exp(-exponent) / (pi * squared(slope) * squared(squared(upright)));
  const float unhidden = std::min(1.f, 2 * upright * std::min(eye_cosine, sun_cosine) / eye.dot(facet));
  return fresnel_reflectance(eye.dot(facet)) * density * unhidden / (4 * eye_cosine);
}

Water::Water(const WaterSettings& settings)
    : colour_(linear(settings.colour)), waves_(static_cast<float>(settings.waves)) {
  // Deep water has the colours that it absorbs least.
  const auto darkness = [&](int channel) {
    return squared(std::log(std::clamp(colour_[channel], 0.003f, 0.7f)));
  };
  for (int channel = 0; channel < 3; ++channel) {
    absorption_[channel] = darkness(channel) / (darkness(1) * static_cast<float>(settings.clarity));
  }
  opaque_length_ = 6 / std::min({absorption_.x, absorption_.y, absorption_.z});
}

}  // namespace scarp
