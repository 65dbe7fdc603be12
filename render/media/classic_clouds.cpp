#include "scarp/render/media/classic_clouds.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/render/maths/grain.hpp"

namespace scarp {

ClassicClouds::ClassicClouds(const CloudSettings& settings, Size picture) {
  Value recipe = parse_toml("algorithm = 'iterated-simplex'\npreset = 'clouds'\ndomain = 'sphere'");
  recipe.set("seed", static_cast<std::int64_t>(settings.seed));
  recipe.set("size", std::clamp(2 * std::min(picture.width, picture.height), 256, 4096));
  Terrain weather = Recipe(recipe).generate();
  const float edge = flood(weather, 1 - settings.coverage);
  const auto range = static_cast<float>(height_range(weather.heights).span());
  field_ = std::move(weather.heights);
  for (float& value : field_.values()) value = (value - edge) / range;
}

float ClassicClouds::opacity(const Vec3& direction) const {
  const float field = Spot(direction).on(field_);
  if (field < -0.25f) return 0;
  // Thick at the core, and fraying into scraps at the edge.
  const Grain& grain = Grain::shared();
  const float fray = 0.022f * grain.on_sphere(direction, 1.3f) + 0.024f * grain.on_sphere(direction, 4.7f);
  const float thickness = std::max(field + fray + 0.05f, 0.f);
  return 0.97f * squared(thickness) / (squared(thickness) + squared(0.085f));
}

float ClassicClouds::lit(const Vec3& direction, const Vec3& sun) const {
  constexpr float wrap = 0.1f;  // Its sides are lit a little past the terminator.
  return saturated(blend(direction.dot(sun), 1.f, wrap));
}

}  // namespace scarp
