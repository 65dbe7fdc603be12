#include "scarp/render/world/forest.hpp"

#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

// How many pixels tall a tree is where it first gets a plain crown, and then each finer model.
constexpr float least_crown_pixels = 1.6f;
constexpr float least_bough_pixels = 17;
constexpr float least_spray_pixels = 65;
constexpr float least_twig_pixels = 200;
constexpr float closed_stand =
    0.45f;  // The density below which models reach farther, by up to this many times.
constexpr float most_loneliness = 3;
constexpr float width_prominence = 1.5f;  // A wide crown needs its model as a tree this much taller would.
constexpr float shadow_reach = 0.35f;

// Of the places where a tree could stand. About a third have one. These hold the forest to some 400 MiB.
constexpr double most_places = 7e6;
constexpr double most_undergrowth_places = 5e5;
constexpr int most_models = 170'000;

constexpr float least_height = 0.33f;  // Of a tree beside its stand's tallest.
constexpr float most_height = 1.4f;
constexpr float conifer_spread = 1.1f;  // That of the broadest beyond the slimmest.
constexpr float veteran_share = 0.2f;
constexpr float veteran_recovery = 0.75f;  // Of the logarithm of the height that their stand lacks.
constexpr float tone_variety = 0.36f;
constexpr float hue_variety = 0.25f;
constexpr Rgb most_bloom(0.1f, -0.04f, 0.5f);  // Wax, down and dust make some leaves greyer.
constexpr float canopy_spread = 0.4f;          // Broad leaves reach out until their crowns meet.
constexpr float windswept_spread = 0.35f;
constexpr float most_crouch = 0.4f;      // Of its height. Wind keeps a crown down on the ground.
constexpr float stand_yellowing = 0.1f;  // A pale stand is also yellower.

constexpr float eye_clearing = 0.45f;  // In heights.

// Embree bounds a copy by its model's box, which at any other angle would let in half as many rays again.
constexpr std::array quarter_turns = {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)};

// Saplings and bushes, which are thickest at a wood's edge.
constexpr float shrubs_per_height_squared = 60;
constexpr float shrub_height = 0.15f;          // Of a tree's, at most.
constexpr Rgb shrub_tone(0.8f, 0.75f, 0.55f);  // Their open crowns hold less shade than a tree's.
constexpr float least_shrub_pixels = 9;

// Thickets on open ground, which take the places that trees leave.
constexpr float thicket_stems = 0.8f;
constexpr float thicket_height = 0.16f;  // Of a tree's.
constexpr float thicket_spread = 1.2f;
constexpr float thicket_tone = 0.7f;  // A bush is denser than a tree, and holds more shade.
constexpr float dwarf_pines = 0.7f;   // Their share, beside that of conifers among the trees.
constexpr float least_thicket_pixels = 0.7f;
constexpr float least_sprig_pixels = 2.2f;  // For a model.

constexpr float tufts_per_square_metre = 9;
constexpr float tuft_height = 0.38f;  // Metres.
constexpr float least_tuft_pixels = 3.2f;
constexpr float blade_brightness = 1.45f;  // The turf's colour has their shadows in it.

constexpr Rgb deadwood(0.15f, 0.14f, 0.125f);
constexpr Rgb dead_leaves(0.085f, 0.065f, 0.028f);

std::uint8_t crowding_of(const Stand& stand) {
  return static_cast<std::uint8_t>(255 * saturated(stand.density));
}

Rgb varied(const Rgb& colour, std::uint64_t dice) {
  const float yellowing = hue_variety * (squared(die(dice, 3)) * 2 - 2.f / 3);
  const Rgb bloom = most_bloom * squared(die(mix(dice), 3));
  return colour * (Rgb(1) + bloom) * (Rgb(1) + Foliage::yellow * yellowing) *
         (1 + tone_variety * (2 * die(dice, 4) - 1));
}

Species species_at(std::span<const float> abundances, const Stand& stand, float pick) {
  const auto weight = [&](std::size_t index) {
    return abundances[index] * registry<TreeEntry>()[index].share(stand);
  };
  float total = 0;
  for (std::size_t index = 0; index < abundances.size(); ++index) total += weight(index);
  std::size_t chosen = 0;
  for (float rest = pick * total; chosen + 1 < abundances.size() && rest >= weight(chosen); ++chosen)
    rest -= weight(chosen);
  return static_cast<Species>(chosen);
}

Scatter stem_places(float tree_height) {
  return {0, Forest::stems_per_height_squared / squared(tree_height), tree_height / least_crown_pixels,
          Visibility::indirect};
}

/// The tree, if any, at one of a stand's places. `grown` is a well-grown tree's height.
std::optional<Stem> stem_at(const Vec3& foot, const Stand& stand, std::uint64_t dice, float grown,
                            std::span<const float> abundances) {
  const Species species = species_at(abundances, stand, die(dice, 0));
  const TreeEntry& kind = tree_entry(species);
  if (uniform(mix(dice)) >= stand.density * kind.stems) return std::nullopt;
  // A few veterans stand out of a low stand, where it shelters them.
  const float stature = std::pow(stand.stature, 1 - veteran_recovery * saturated(2 * stand.density) *
                                                        smoothstep(1 - veteran_share, 1, die(dice, 6)));
  const float height =
      grown * stature * kind.height * blend(most_height, least_height, squared(die(dice, 1)));
  // Short trees, and those with room, are stouter.
  const float width =
      std::sqrt(height * grown * stature * kind.height) *
      (0.85f + 0.3f * die(dice, 2) + conifer_spread * stand.conifers * squared(die(mix(dice), 2)) +
       0.25f * (1 - stand.density) +
       (1 - stand.conifers) *
           (canopy_spread * (1 - stand.conifers) * stand.density + windswept_spread * stand.exposure));
  const float crouch = stand.exposure * std::min(1.5f * kind.crown.bottom, most_crouch) * height;
  return Stem{foot, height - crouch, crouch, width, species};
}

}  // namespace

Forest::Forest(const ForestSettings& settings, std::vector<float> abundances, float metres_per_unit,
               const PatchMeshes& ground, const Vec2& half_extent, const DetailCamera& viewer,
               const Survey& survey)
    : foliage_(settings),
      abundances_(std::move(abundances)),
      metres_per_unit_(metres_per_unit),
      height_(static_cast<float>(settings.height) / metres_per_unit),
      viewer_(viewer),
      stems_(stem_places(height_).limited(ground, most_places)),
      shrubs_(Scatter{1, shrubs_per_height_squared / squared(height_),
                      shrub_height * height_ / least_shrub_pixels}
                  .limited(ground, most_undergrowth_places)),
      tufts_(Scatter{2, tufts_per_square_metre * squared(metres_per_unit),
                     tuft_height / metres_per_unit / least_tuft_pixels}
                 .limited(ground, most_undergrowth_places)) {
  const std::vector<GroundPatch>& patches = ground.patches();
  const Vec2 limit = half_extent - Vec2(tree_entry(Species::broadleaf).crown.radius * height_);
  const float tuft = tuft_height / metres_per_unit;
  std::vector<Planting> plantings(patches.size());
  parallel_for(static_cast<int>(patches.size()), [&](int index) {
    // Plants thin out to nothing toward their last footprint. One that is `aside` from the picture cannot
    // show.
    const auto sow = [&](const Scatter& places, std::optional<float> aside, auto plant) {
      const float last = places.last_footprint;
      places.over(ground, index, [&](const PatchPoint& point, std::uint64_t dice) {
        const Vec3& foot = point.position;
        if (std::abs(foot.x) > limit.x || std::abs(foot.y) > limit.y || std::isnan(foot.z)) return;
        if (die(dice, 2) < smoothstep(fade_begins * last, last, footprint_at(foot))) return;
        if (aside && !viewer.may_see(foot, *aside)) return;
        (this->*plant)(foot, survey(point), mix(dice), plantings[index]);
      });
    };
    sow(stems_, std::nullopt, &Forest::plant_tree);
    sow(shrubs_, height_ / 4, &Forest::plant_shrub);
    sow(tufts_, 4 * tuft, &Forest::plant_tuft);
  });
  model_the_nearest(plantings);
  for (Planting& planting : plantings) {
    move_onto(trees_.modelled, planting.modelled);
    move_onto(trees_.instances, planting.instances);
    move_onto(trees_.plain, planting.plain);
    move_onto(trees_.crowns, planting.crowns);
  }
}

std::vector<Stem> Forest::census(float tree_height, std::span<const float> abundances,
                                 const Vec2& half_extent,
                                 const std::function<std::pair<Vec3, Stand>(const Vec2&)>& ground) {
  constexpr int across = 32;
  constexpr float side = 2.f / across;
  const Vec2 limit = half_extent - Vec2(tree_entry(Species::broadleaf).crown.radius * tree_height);
  const Scatter places = stem_places(tree_height);
  std::vector<std::vector<Stem>> plots(std::size_t{across} * across);
  parallel_for(across * across, [&](int index) {
    scatter(Vec2(Imath::V2i(index % across, index / across)) * side - Vec2(1), side, places.key,
            places.per_area, [&](const Vec2& at, std::uint64_t dice) {
              if (std::abs(at.x) > limit.x || std::abs(at.y) > limit.y) return;
              const auto [foot, stand] = ground(at);
              if (const auto stem = stem_at(foot, stand, mix(dice), tree_height, abundances))
                plots[index].push_back(*stem);
            });
  });
  std::vector<Stem> stems;
  for (std::vector<Stem>& plot : plots) move_onto(stems, plot);
  return stems;
}

void Forest::plant_tree(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const {
  const std::optional<Stem> stem = stem_at(foot, stand, dice, height_, abundances_);
  if (!stem) return plant_thicket(foot, stand, mix(mix(dice)), planting);
  const auto [at, standing, crouch, width, species] = *stem;
  const float height = standing + crouch;
  const Vec3 from_eye = foot - viewer_.eye_for(foot);
  if (Vec2(from_eye.x, from_eye.y).length() < eye_clearing * height_ && -from_eye.z < height) return;
  const TreeEntry& kind = tree_entry(species);
  const Rgb living =
      kind.colour(foliage_) * stand.tone * (Rgb(1) + Foliage::yellow * (stand_yellowing * (stand.tone - 1)));
  const bool is_dead = die(dice, 7) < kind.dead_share * 2 * squared(stand.age + 0.2f);
  const float canopy =
      height_ * stand.stature * blend(tree_entry(Species::broadleaf).height, 1.f, stand.conifers);
  const Tree tree{foot - zenith * crouch,
                  height,
                  is_dead ? blend(deadwood, dead_leaves, die(dice, 3)) : varied(living, dice),
                  species,
                  crowding_of(stand),
                  static_cast<std::uint8_t>(std::min(Tree::canopy_rank * height / canopy, 255.f))};
  // Each changes its shape at its own distance, so that no line shows where they do.
  const float footprint = footprint_at(foot) * (0.75f + 0.5f * die(dice, 5));
  // One that stands alone shows its whole outline. So does one on a crest, where a plain dome would be a
  // ball.
  const float skyline = kind.crown.shape == CrownShape::dome ? stand.exposure : 0;
  const float loneliness = std::clamp(std::sqrt(closed_stand / stand.density), 1 + skyline, most_loneliness);
  // One that is out of the picture shows only its shadow or its reflection.
  const float reach = viewer_.may_see(foot + zenith * (height / 2), height)
                          ? std::max(kind.prominence, loneliness)
                          : shadow_reach;
  const float remoteness =
      footprint * least_bough_pixels / (std::max(height_, width_prominence * width) * reach);
  if (remoteness > 1) return add_crown(tree, width, planting);
  planting.candidates.push_back({tree, width, footprint, remoteness, dice});
}

void Forest::plant_thicket(const Vec3& foot, const Stand& stand, std::uint64_t dice,
                           Planting& planting) const {
  if (die(dice, 0) >= thicket_stems * stand.thicket) return;
  const float height =
      thicket_height * height_ * blend(0.4f, 1.2f, die(dice, 1)) * blend(0.6f, 1.f, stand.thicket);
  const float footprint = footprint_at(foot) * (0.75f + 0.5f * die(dice, 5));
  if (height < least_thicket_pixels * footprint || !viewer_.may_see(foot, 2 * height) ||
      (foot - viewer_.eye_for(foot)).length() < 3 * height)
    return;
  const Tree bush{foot, height,
                  varied(foliage_.albedo(dwarf_pines * stand.conifers) * (thicket_tone * stand.tone), dice),
                  Species::scrub, 0};
  const float width = thicket_spread * height;
  const float remoteness = footprint * least_sprig_pixels / height;
  if (remoteness > 1) return add_crown(bush, width, planting);
  planting.candidates.push_back({bush, width, footprint, remoteness, dice});
}

void Forest::model_the_nearest(std::vector<Planting>& plantings) {
  std::vector<float> all;
  for (const Planting& planting : plantings)
    std::ranges::transform(planting.candidates, std::back_inserter(all), &Candidate::remoteness);
  float limit = infinity;
  if (std::ssize(all) > most_models) {
    std::ranges::nth_element(all, all.begin() + most_models);
    limit = all[most_models];
  }
  parallel_for(static_cast<int>(plantings.size()), [&](int index) {
    Planting& planting = plantings[index];
    for (const auto& [tree, width, footprint, remoteness, dice] : std::exchange(planting.candidates, {})) {
      if (remoteness < limit) {
        add_model(tree, width, footprint, dice, planting);
      } else {
        add_crown(tree, width, planting);
      }
    }
  });
}

void Forest::add_crown(const Tree& tree, float width, Planting& planting) {
  planting.plain.push_back(tree);
  planting.crowns.push_back(plain_crown(tree.species, tree.foot, width, tree.height));
}

void Forest::plant_shrub(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const {
  if (uniform(mix(dice)) >= std::sqrt(stand.density) * (1 - 0.6f * stand.density)) return;
  const bool is_sapling = die(dice, 0) < stand.conifers / 2;
  const float height = shrub_height * height_ * blend(0.3f, is_sapling ? 1.6f : 1.f, squared(die(dice, 1)));
  if ((foot - viewer_.eye_for(foot)).length() < 2 * height) return;
  // A bush is a broad-leaved tree with its trunk underground.
  const float sunk = is_sapling ? 0 : tree_entry(Species::broadleaf).crown.bottom * height * 1.4f;
  add_model({foot - zenith * sunk, height,
             varied(foliage_.albedo(is_sapling ? 0.6f : 0) * shrub_tone * stand.tone, dice),
             is_sapling ? Species::conifer : Species::broadleaf, crowding_of(stand)},
            1.9f * height, footprint_at(foot), dice, planting);
}

void Forest::plant_tuft(const Vec3& foot, const Stand& stand, std::uint64_t dice, Planting& planting) const {
  if (uniform(mix(dice)) >= stand.grass * (1 - 0.6f * stand.density)) return;
  const float footprint = footprint_at(foot);
  const float size = tuft_height / metres_per_unit_;
  const float height = size * blend(0.45f, 1.4f, squared(die(dice, 1))) *
                       blend(1.f, 0.5f, saturated(footprint / tufts_.last_footprint));
  add_model({foot, height, varied(stand.turf * blade_brightness, dice), Species::grass, crowding_of(stand)},
            size, footprint / 8, dice, planting);
}

void Forest::add_model(const Tree& tree, float width, float footprint, std::uint64_t dice,
                       Planting& planting) {
  const float pixels = tree.height / footprint * tree_entry(tree.species).leaf_size;
  const LevelOfDetail detail = pixels > least_twig_pixels    ? LevelOfDetail::twigs
                               : pixels > least_spray_pixels ? LevelOfDetail::sprays
                                                             : LevelOfDetail::boughs;
  const auto [mesh, light] = tree_model(tree.species, detail, dice % 251);
  const Vec2& heading = quarter_turns.at(dice >> 48 & 3);
  planting.modelled.push_back({tree, &light, heading / width});
  planting.instances.push_back({&mesh, tree.foot, heading, width, tree.height});
}

void Forest::add_to(Mesh& mesh) {
  mesh.add(std::exchange(trees_.crowns, {}), Part::crown);
  mesh.add(std::exchange(trees_.instances, {}));
}

}  // namespace scarp
