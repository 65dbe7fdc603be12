#include "scarp/render/surface/clouds.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/render/surface/grain.hpp"

namespace scarp {

Clouds::Clouds(const CloudSettings& settings, Size picture) {
  Value recipe = parse_toml("algorithm = 'iterated-simplex'\npreset = 'clouds'\ndomain = 'sphere'");
  recipe.set("seed", static_cast<std::int64_t>(settings.seed));
  recipe.set("size", std::clamp(2 * std::min(picture.width, picture.height), 256, 4096));
  Terrain weather = Recipe(recipe).generate();
  const float edge = flood(weather, 1 - settings.coverage);
  const auto range = static_cast<float>(height_range(weather.heights).span());
  field_ = std::move(weather.heights);
  for (float& value : field_.values()) value = (value - edge) / range;
}

float Clouds::opacity(const Vec3& direction) const {
  const float field = Spot(direction).on(field_);
  if (field < -0.2f) return 0;
  return 0.96f * smoothstep(-0.09f, 0.09f, field + 0.022f * Grain::shared().on_sphere(direction, 2.6f));
}

}  // namespace scarp
