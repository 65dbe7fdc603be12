#include "scarp/render/world/forest.hpp"

#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

// How many pixels tall a tree is where it first gets a plain crown, and then each finer model.
constexpr float least_crown_pixels = 1.6f;
constexpr float least_bough_pixels = 17;
constexpr float least_spray_pixels = 70;
constexpr float least_twig_pixels = 330;

// Of the places where a tree could stand. About a third have one. These hold the forest to some 400 MiB.
constexpr double most_places = 7e6;
constexpr double most_modelled_places = 5e5;

constexpr int stems_per_block = 16;  // Scattered at random, so that crowns clump and leave gaps.
constexpr float broadleaf_height = 0.76f;
constexpr float broadleaf_stems = 0.55f;  // Beside conifers', since their crowns are wider.
constexpr float least_height = 0.45f;     // Of a tree beside its stand's tallest.
constexpr float tone_variety = 0.4f;
constexpr float hue_variety = 0.3f;
constexpr float eye_clearing = 0.45f;  // In heights.

constexpr Rgb bark(0.085f, 0.066f, 0.05f);
constexpr float tuft_size = 0.03f;      // In heights.
constexpr float plain_shading = 0.66f;  // A plain crown lacks the shadows that a model casts on itself.

float die(std::uint64_t dice, int which) {
  return static_cast<float>(static_cast<int>(dice >> (8 * which)) & 255) / 256;
}

template <class T>
void move_onto(std::vector<T>& all, std::vector<T>& part) {
  all.insert(all.end(), part.begin(), part.end());
  part = std::vector<T>();
}

}  // namespace

Forest::Forest(const ForestSettings& settings, float metres_per_unit, const PlotMeshes& ground,
               const Vec2& half_extent, const Camera& camera, const Survey& survey)
    : foliage_(settings),
      metres_per_unit_(metres_per_unit),
      height_(static_cast<float>(settings.height) / metres_per_unit),
      eye_(camera.eye()),
      beam_(camera.beam()),
      farthest_(height_ / least_crown_pixels),
      last_modelled_(height_ / least_bough_pixels) {
  const std::vector<Plot>& plots = ground.plots();
  limit_reach(plots);
  const float block = height_ * std::sqrt(stems_per_block / stems_per_height_squared);
  const Vec2 limit = half_extent - Vec2(crown_of(Species::broadleaf).radius * height_);
  std::vector<Planting> plantings(plots.size());
  parallel_for(static_cast<int>(plots.size()), [&](int index) {
    const Plot& plot = plots[index];
    if (!plot.is_seen || plot.footprint >= farthest_) return;
    const auto block_at = [&](float at) { return static_cast<int>(std::floor(at / block)); };
    for (int y = block_at(plot.corner.y); y <= block_at(plot.corner.y + plot.side); ++y) {
      for (int x = block_at(plot.corner.x); x <= block_at(plot.corner.x + plot.side); ++x) {
        for (int stem = 0; stem < stems_per_block; ++stem) {
          const std::uint64_t dice = hash(x, y, stem);
          const Vec2 at = (Vec2(Imath::V2i(x, y)) + Vec2(die(dice, 0), die(dice, 1))) * block;
          const Vec2 within = (at - plot.corner) / plot.cell();
          if (std::min(within.x, within.y) < 0 || std::max(within.x, within.y) >= Plot::cells) continue;
          if (std::abs(at.x) > limit.x || std::abs(at.y) > limit.y) continue;
          const PlotPoint point = ground.at(index, within);
          if (std::isnan(point.position.z) || die(dice, 2) < painted(point.position)) continue;
          plant(point.position, survey(point), mix(dice), plantings[index]);
        }
      }
    }
  });
  for (Planting& planting : plantings) {
    move_onto(trees_.modelled, planting.modelled);
    move_onto(trees_.copies, planting.copies);
    move_onto(trees_.plain, planting.plain);
    move_onto(trees_.crowns, planting.crowns);
  }
}

void Forest::limit_reach(const std::vector<Plot>& plots) {
  constexpr float shrinking = 0.9f;
  const auto places_within = [&](float footprint) {
    double area = 0;
    for (const Plot& plot : plots)
      area += plot.is_seen && plot.footprint < footprint ? squared(plot.side) : 0;
    return area * stems_per_height_squared / squared(height_);
  };
  while (places_within(farthest_) > most_places && farthest_ > 1e-9f) farthest_ *= shrinking;
  while (places_within(last_modelled_) > most_modelled_places && last_modelled_ > 1e-9f)
    last_modelled_ *= shrinking;
}

void Forest::plant(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const {
  const Species species = die(dice, 0) < stand.conifers ? Species::conifer : Species::broadleaf;
  const bool is_conifer = species == Species::conifer;
  if (uniform(mix(dice)) >= stand.density * (is_conifer ? 1 : broadleaf_stems)) return;
  const float height = height_ * stand.stature * (is_conifer ? 1 : broadleaf_height) *
                       blend(1.12f, least_height, squared(die(dice, 1)));
  const Vec3 from_eye = foot - eye_;
  if (Vec2(from_eye.x, from_eye.y).length() < eye_clearing * height_ && -from_eye.z < height) return;
  // Short trees, and those with room, are stouter.
  const float width = std::sqrt(height * height_ * stand.stature * (is_conifer ? 1 : broadleaf_height)) *
                      (0.85f + 0.3f * die(dice, 2) + 0.25f * (1 - stand.density));
  const float yellowing = hue_variety * (squared(die(dice, 3)) * 2 - 2.f / 3);
  const Tree tree{foot, height,
                  foliage_.albedo(is_conifer ? 1 : 0) *
                      Rgb(1 + yellowing, 1 + 0.4f * yellowing, 1 - 0.3f * yellowing) *
                      (stand.tone * (1 + tone_variety * (2 * die(dice, 4) - 1))),
                  species, static_cast<std::uint8_t>(255 * saturated(stand.density))};
  // Each changes its shape at its own distance, so that no line shows where they do.
  const float footprint = footprint_at(foot) * (0.75f + 0.5f * die(dice, 5));
  if (footprint > last_modelled_) {
    planting.plain.push_back(tree);
    planting.crowns.push_back(plain_crown(species, foot, width, height));
    return;
  }
  const Fineness fineness = height > least_twig_pixels * footprint    ? Fineness::twigs
                            : height > least_spray_pixels * footprint ? Fineness::sprays
                                                                      : Fineness::boughs;
  planting.modelled.push_back(tree);
  planting.copies.push_back(
      {&tree_model(species, fineness, dice >> 56), foot, on_circle(die(dice, 6)), width, height});
}

void Forest::add_to(Mesh& mesh) {
  mesh.add(std::exchange(trees_.crowns, {}), Part::crown);
  mesh.add(std::exchange(trees_.copies, {}));
}

LitPoint Forest::lit(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const {
  const Tree& tree = (hit.part == Part::crown ? trees_.plain : trees_.modelled)[hit.item];
  const Vec3 position = ray.at(hit.distance);
  const Vec3 local = (position - tree.foot) / tree.height;
  const float offset = ray_offset(hit.distance);
  // Neighbours hide the sky from the lower crown.
  const float openness =
      1 - (0.15f + 0.55f * static_cast<float>(tree.crowding) / 255) * saturated(1 - local.z);
  const SolidNoise::Value tuft = SolidNoise::shared().seen_at(
      position * metres_per_unit_, tuft_size * height_ * metres_per_unit_, footprint * metres_per_unit_);
  const float lift = std::max(tree.height * (0.3f - local.z), 0.f);
  if (hit.part == Part::bark)
    return {position + hit.normal * offset, hit.normal, bark * (1 + 0.2f * tuft.level), lift, openness};
  const Rgb albedo = tree.colour * std::max(1 + 0.16f * tuft.level, 0.3f);
  if (hit.part == Part::crown) {
    // Leaves catch light well round a crown's shady side, so the shadow ray starts toward the sun.
    const Vec3 normal = unit(hit.normal + zenith * 0.5f + to_sun * 0.3f + tuft.slope * 0.3f);
    return {position + hit.normal * offset, normal, albedo * plain_shading, lift, openness};
  }
  const Crown crown = crown_of(tree.species);
  const bool is_conifer = tree.species == Species::conifer;
  const Vec3 outward = is_conifer
                           ? Vec3(local.x, local.y, 0) / (crown.radius * std::max(1.05f - local.z, 0.05f))
                           : (local - zenith * blend(crown.bottom, 1.f, 0.4f)) / crown.radius;
  const Vec3 sunny_side = hit.normal * std::copysign(1.f, hit.normal.dot(to_sun));
  return {position + sunny_side * offset, unit(outward * 0.5f + sunny_side * 0.7f + zenith * 0.55f), albedo,
          lift, openness * blend(0.5f, 1.f, saturated(outward.length2()))};
}

}  // namespace scarp
