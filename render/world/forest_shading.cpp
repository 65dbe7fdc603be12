// How light meets the bark, leaves and plain crowns of a `Forest`.
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/world/forest.hpp"

namespace scarp {
namespace {

constexpr float leaf_variety = 0.7f;

// A leaf passes some two thirds as much light as it reflects, and yellower. So the light that falls on the
// leaves before this share of them is taken to come through.
constexpr Rgb leaf_transmission(0.7f, 0.68f, 0.34f);
constexpr Rgb needle_transmission(0.62f, 0.6f, 0.45f);
constexpr float veiled_leaves = 0.15f;
constexpr float veiled_crowns = 0.3f;  // Of a plain one: this much is lit through its neighbours.
constexpr float veil_depth = 0.55f;    // In radii of the crown.

// The sky's light in a stand, beside that which bounced rays find from clear of it.
constexpr float treetop_light = 1.35f;
// Optical, from the top to the ground: round a lone tree, and in the densest stand.
constexpr Span canopy_depths{0.4f, 3};
constexpr float deepest_gloom = 0.75f;  // A share of that way. Lower down, light comes in from the sides.
constexpr std::array leaf_skylight = {0.85f, 1.2f};  // For each `CrownShape`.

constexpr Rgb lichen_grey(0.13f, 0.145f, 0.1f);
constexpr Vec3 furrows(1, 1, 0.2f);
constexpr float furrow_size = 0.018f;  // Metres.
constexpr float lichen_size = 0.12f;
constexpr float clump_size = 0.03f;  // In heights.
// A plain crown lacks the shadows that a model casts on itself. Fitted for each `CrownShape`.
constexpr std::array plain_shading = {0.6f, 0.54f};

}  // namespace

DiffusePoint Forest::lit(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const {
  const Tree& tree = hit.part == Part::crown ? trees_.plain[hit.item] : trees_.modelled[hit.item];
  const Vec3 position = ray.at(hit.distance);
  const Vec3 local = (position - tree.foot) / tree.height;
  const float offset = ray_offset(hit.distance);
  // Neighbours hide the sky from the lower crown.
  const float sunk = 1 - local.z * static_cast<float>(tree.rank) / Tree::canopy_rank;
  const float gloom = blend(canopy_depths, static_cast<float>(tree.crowding) / 255);
  const float sky_visibility = treetop_light * std::exp(-gloom * std::clamp(sunk, 0.f, deepest_gloom));
  const SolidNoise::Value clump = SolidNoise::shared().seen_at(
      position * metres_per_unit_, clump_size * height_ * metres_per_unit_, footprint * metres_per_unit_);
  const float lift = std::max(tree.height * (0.3f - local.z), 0.f);
  if (hit.part == Part::bark) {
    const SolidNoise& noise = SolidNoise::shared();
    const Vec3 place = position * metres_per_unit_;
    const SolidNoise::Value furrow =
        noise.seen_at(place * furrows, furrow_size, footprint * metres_per_unit_);
    const float lichen =
        smoothstep(0.3f, 1.3f, noise.seen_at(place, lichen_size, footprint * metres_per_unit_).level);
    // A trunk is round, whatever its facets.
    const Vec3 outward = unit({local.x, local.y, 1e-6f});
    const Vec3 normal = outward.dot(hit.normal) > 0.9f ? outward : hit.normal;
    return {
        position + hit.normal * offset, unit(normal + furrow.slope * furrows * 0.35f),
        blend(tree_entry(tree.species).bark, lichen_grey, lichen) * std::max(1 + 0.36f * furrow.level, 0.25f),
        lift, sky_visibility};
  }
  const Crown& crown = tree_entry(tree.species).crown;
  const Rgb albedo = tree.colour * std::max(1 + 0.16f * clump.level, 0.3f);
  // No two leaves are alike, and each has its own normal to be known by.
  const float own = std::abs(std::fmod(97 * hit.normal.z + 61 * hit.normal.x, 1.f)) - 0.5f;
  if (hit.part == Part::crown) {
    // Leaves catch light well round a crown's shady side, so the shadow ray starts toward the sun.
    const Vec3 normal = unit(hit.normal * 0.7f + zenith * 0.5f + to_sun * 0.4f + clump.slope * 0.3f);
    const float own_veil = veil_depth * crown.radius * saturated(0.5f + clump.slope.x);
    const float veil = tree.height * (own_veil + (own + 0.5f < veiled_crowns ? 1 : 0));
    return {position + hit.normal * offset + to_sun * veil, normal,
            albedo * plain_shading.at(static_cast<int>(crown.shape)), lift, sky_visibility};
  }
  const Vec3 sunny_side = hit.normal * std::copysign(1.f, hit.normal.dot(to_sun));
  if (crown.shape == CrownShape::tuft) {
    return {position + sunny_side * offset, unit(sunny_side * 0.5f + zenith),
            albedo * blend(0.7f, 1.2f, saturated(local.z)), lift,
            1 - 0.3f * static_cast<float>(tree.crowding) / 255};
  }

  const Rgb leaf_tone =
      Rgb(1) + (Rgb(1) + Foliage::yellow / 2) *
                   (own * leaf_variety * smoothstep(tree.height / 150, tree.height / 400, footprint));
  const Vec3 outward = crown.shape == CrownShape::cone
                           ? Vec3(local.x, local.y, 0) / (crown.radius * std::max(1.05f - local.z, 0.05f))
                           : (local - zenith * blend(crown.bottom, 1.f, 0.4f)) / crown.radius;
  const ModelledTree& model = trees_.modelled[hit.item];
  const Vec2 aside = Vec2(local.x, local.y) * tree.height;
  const float open = sky_visibility * leaf_skylight.at(static_cast<int>(crown.shape)) *
                     model.light->open_share({model.across.dot(aside), model.across.cross(aside), local.z}) /
                     model.light->usual_share();
  const bool is_backlit = hit.normal.dot(to_sun) < 0;
  const bool is_veiled = own < veiled_leaves - 0.5f;
  if (!is_backlit && !is_veiled)
    return {position + sunny_side * offset, unit(outward * 0.5f + sunny_side * 0.7f + zenith * 0.55f),
            albedo * leaf_tone, lift, open};
  // The sky lights both of its sides, so that it loses none of that.
  const Rgb& passed = crown.shape == CrownShape::cone ? needle_transmission : leaf_transmission;
  const Vec3 through = is_veiled ? to_sun * (veil_depth * crown.radius * tree.height) : Vec3(0);
  return {position + sunny_side * offset + through, unit(sunny_side * 0.4f + to_sun + zenith * 0.4f),
          albedo * leaf_tone * passed, lift, open / passed.y};
}

}  // namespace scarp
