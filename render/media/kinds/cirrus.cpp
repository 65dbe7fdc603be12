// High ice cloud, drawn out by the wind into streaks.
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp::clouds {
namespace {

// Metres, as `SolidNoise` takes them.
constexpr float patch_size = 4200;
constexpr float curl_size = 5200;
constexpr float tuft_size = 800;
constexpr float streak_size = 330;
constexpr float fleck_size = 130;
constexpr float fibre_size = 90;
constexpr float curl = 1500;
constexpr float hook = 650;

constexpr float stretch = 7;  // Of streaks, along the wind.
constexpr float thickest = 0.17f;

class Cirrus final : public Volume {
 public:
  Cirrus(const CloudLayer& layer, const Vec3& sun, float deepest)
      : layer_(layer),
        deepest_(deepest),
        sun_(sun),
        wind_(on_circle(static_cast<float>(uniform(hash(layer.seed, 1))))),
        shift_(Vec3(1, 2, 3) * static_cast<float>(8 * patch_size * uniform(hash(layer.seed, 2)))) {
    // It is so high that its share is met over all that a camera sees, and not over the terrain alone.
    constexpr int side = 96;
    const Vec3 reach = layer.is_endless ? layer.bounds().max / 4 : layer.bounds().max;
    std::vector<float> values(side * side);
    for (int index = 0; index < side * side; ++index) {
      const Vec2 place = (Vec2(Imath::V2i(index % side, index / side)) * 2 + Vec2(1 - side)) / side;
      values[index] = weather({place.x * reach.x, place.y * reach.y, layer.base}, 0);
    }
    level_ = covering_level(std::move(values), layer.coverage, 1);
  }

  Box bounds() const override { return layer_.bounds(); }
  MediumSample medium_sample(const Ray& ray, float footprint) const override {
    constexpr float flattest = 0.02f;
    const float slant = 1 / std::max(std::abs(ray.direction.z), flattest);
    // It is taken as a sheet, in one step. A few more would show as stacked copies of each streak.
    return {(depth(ray.origin, footprint * slant / 2) + 1e-6f) / layer_.thickness,
            2 * layer_.thickness * slant};
  }

  Illumination illumination(const Ray& ray, float /*footprint*/) const override {
    // Ice scatters more to the sides than droplets do.
    constexpr float sideways = 0.36f;
    const float cosine = ray.direction.dot(sun_);
    return {0.5f * lobe(0.85f, cosine) + 0.4f * lobe(0.55f, cosine) + sideways, 0.9f};
  }
  float sunshine(const Vec3& point) const override {
    constexpr float lowest_sun = 0.05f;
    constexpr float turned_aside = 0.5f;  // The rest of what ice scatters goes on with the beam.
    const float below = layer_.base - point.z;
    if (below <= 0 || sun_.z < lowest_sun) return 1;
    return std::exp(-turned_aside * depth(point + sun_ * (below / sun_.z), 8 * streak_size * layer_.metre));
  }
  Canopy canopy() const override { return {layer_.coverage * deepest_ / 4, 1 / deepest_}; }

 private:
  float weather(const Vec3& point, float footprint) const {
    const Vec3 place = Vec3(point.x * wind_.x + point.y * wind_.y, point.y * wind_.x - point.x * wind_.y,
                            point.z - layer_.base) /
                           layer_.metre +
                       shift_;
    const float width = footprint / layer_.metre;
    const SolidNoise::Value eddy = noise_.at(place, curl_size);
    // Each tuft hooks the streaks that fall from it.
    const SolidNoise::Value tuft = noise_.at(place * Vec3(0.5f, 1, 3), tuft_size);
    const Vec3 streak(
        place.x / stretch,
        place.y + curl * (eddy.level + 0.35f * noise_.at(place, curl_size / 5).level) + hook * tuft.slope.x,
        place.z * 0.3f);
    const SolidNoise::Value fleck = noise_.seen_at(place * Vec3(0.8f, 1, 2), fleck_size, width);
    const Vec3 fibre(place.x / 3, streak.y + 0.2f * place.x + fibre_size * fleck.level, streak.z);
    const float combing = saturated(0.35f + 0.4f * tuft.slope.y + 0.4f * eddy.slope.x);
    return noise_.at({place.x / 2, place.y + curl * eddy.level, shift_.z}, patch_size).level +
           0.33f * tuft.level + 0.14f * fleck.level + 0.3f * noise_.at(streak, 4 * streak_size).level +
           combing * (0.42f * noise_.seen_at(streak, streak_size, width).level +
                      0.17f * noise_.seen_at(fibre, fibre_size, 2 * width).level) +
           0.1f * noise_.seen_at(fibre, fibre_size / 4, 2 * width).level;
  }

  /// Optical, through the whole layer.
  float depth(const Vec3& point, float footprint) const {
    const float excess = squared(std::max(weather(point, footprint) - level_, 0.f));
    return deepest_ * excess / (4 + excess) * layer_.presence(point);
  }

  CloudLayer layer_;
  float deepest_;  ///< Optical.
  Vec3 sun_;
  Vec2 wind_;
  Vec3 shift_;
  float level_ = 0;  ///< Of the weather, at the cloud's edge.
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace

CloudEntry cirrus() {
  // Metres.
  constexpr float thickness = 500;
  constexpr float clearance = 7000;       // Over the summit.
  constexpr float block_lowering = 0.1f;  // Over a block, that would be out of the picture.
  return {
      .name = "cirrus",
      .summary = "high streaks",
      .enumerator = CloudKind::cirrus,
      .shell = {.height = 20e3f, .ice = 2.5f, .ice_body = 0.3f},
      .thickness = [](const CloudLayer& layer) { return thickness * layer.metre; },
      .usual_rise =
          [](const CloudLayer& layer) {
            return layer.relief + clearance * layer.metre * (layer.is_endless ? 1 : block_lowering);
          },
      .make = [](const CloudLayer& layer, const std::optional<Vec3>& sun) -> std::shared_ptr<const Volume> {
        return std::make_shared<Cirrus>(layer, sun.value_or(-zenith), thickest);
      }};
}

std::shared_ptr<const Volume> veil_over(CloudLayer layer, const Vec3& sun) {
  constexpr float coverage = 0.3f;
  constexpr float clearance = 4200;  // Metres.
  const CloudEntry& entry = cloud_entry(CloudKind::cirrus);
  layer.coverage = std::min(coverage, 5 * layer.coverage);
  layer.base += layer.thickness + clearance * layer.metre;
  layer.thickness = entry.thickness(layer);
  layer.reach = entry.reach * layer.metre;
  return std::make_shared<Cirrus>(layer, sun, 1.55f * layer.coverage * thickest);
}

}  // namespace scarp::clouds
