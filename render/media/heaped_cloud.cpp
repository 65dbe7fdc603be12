#include "scarp/render/media/heaped_cloud.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// In thicknesses.
constexpr float ragged_height = 0.22f;
constexpr float decay_size = 0.3f;
constexpr float turret_foot = 0.1f;
constexpr float turret_growth = 4.5f;  // These two are in deviations of decay.
constexpr float decay_variety = 1.5f;
constexpr float base_softness = 0.01f;

// In the sizes of the largest billows that the tile lacks.
constexpr float detail_reach = 0.95f;  // How far they, and all finer forms, can push the surface out.
constexpr float draught_size = 0.3f;
constexpr float draught_bend = 0.04f;
constexpr float draught_tear = 0.38f;
constexpr float eddy_size = 0.075f;
constexpr float eddy_bend = 0.02f;
constexpr float eddy_tear = 0.34f;
constexpr float shred_size = 0.07f;
constexpr float shred_curl = 0.025f;
constexpr float sheet_spacing = 1.5f;
constexpr float shred_tear = 0.3f;
constexpr Vec3 shred_shape(0.38f, 0.38f, 1);  // The wind draws them out.
constexpr float shrinking = 0.14f;            // Makes up for what all those add to its outline.
constexpr float crisp_reach = 0.15f;          // Of the shreds and the finer billows.
constexpr float ragged_reach = 0.55f;
constexpr float most_wear = 0.9f;
constexpr float wisp_edge = 0.1f;
constexpr float ragged_fringe = 2.5f;  // The depth over which an evaporating cloud thickens.
constexpr float fringe_step = 0.075f;  // Of that.

constexpr std::array finer_plumpnesses = {2.2f, 4.3f};
constexpr float ragged_plumpness = 0.5f;  // Beside those.
constexpr float plumpness_variety = 0.25f;
constexpr float base_raggedness = 0.48f;
constexpr float outer_raggedness = 0.62f;
constexpr float crisp_creases = 0.65f;  // Their depth, beside those of ragged cloud.
constexpr float crease_shade = 0.85f;
constexpr float base_lumps = 0.07f;
constexpr float base_mottling = 0.17f;
constexpr float wisp_density = 0.04f;
constexpr float scrap_density = 0.45f;  // Beside the body's, for what is evaporating clear of it.

constexpr Span scrap_light{0.062f, 0.13f};  // At the base, and above it.

constexpr float detail_share = 0.32f;  // Each set of billows beside the last.
constexpr float steepest = 1.6f;       // How fast the depth inside can change with distance.

/// Some of the light that is scattered still comes from near the sun, and keeps the relief in a cloud's
/// shadow. More does under a lone cloud, since the sky's light has that cloud spread thinly over all of it.
float beam_after(float depth, float coverage) {
  constexpr Span kept{0.22f, 0.18f};
  return blend(std::exp(-depth), droplets::diffused(depth), blend(kept, saturated(2 * coverage)));
}

/// The lattice holds no light for scraps that are too small for it, and passes none from one cloud to the
/// next. Such light still comes from the sun's side. Both depths are optical, toward the sun: all that the
/// lattice has, and the first of the way.
float borrowed_share(float coarse, float near, float relief, float coverage) {
  constexpr float deck_depth = 5;  // Under a deck, the lattice is right, and this must fade.
  constexpr float halving_depth = 9;
  constexpr float shaded_depth = 3;
  constexpr float open_gain = 1.5f;
  constexpr float billow_shade = 0.55f;
  constexpr float most_relief = 1.2f;
  const float modelling = blend(1.f, open_gain / (1 + billow_shade * near), saturated(coarse / shaded_depth));
  return blend(modelling * std::min(relief, most_relief) / (1 + coarse / halving_depth),
               relief * std::exp(-coarse / deck_depth), coverage);
}

}  // namespace

HeapedCloud::HeapedCloud(const CloudLayer& layer, const HeapShape& shape, const std::optional<Vec3>& sun,
                         std::shared_ptr<const Volume> veil)
    : layer_(layer),
      shape_(shape),
      bounds_(layer.bounds()),
      sun_(sun.value_or(zenith)),
      thickness_(layer.thickness),
      extinction_((1 - droplets::forward_share) * shape_.depth / thickness_),
      detail_(detail_share * shape_.billow * thickness_),
      tile_(layer, shape, extinction_),
      veil_(std::move(veil)) {
  if (sun) light_.emplace(body(), *sun);
}

CloudLight::Body HeapedCloud::body() const {
  constexpr float reach =
      2.2f;  // Thicknesses. A low sun would otherwise find every cloud in another's shade.
  CloudLight::Body body{tile_.inside(), tile_.cell_size(), extinction_, reach * thickness_};
  parallel_for(HeapTile::side, [&](int y) {
    for (int x = 0; x < HeapTile::side; ++x) {
      for (int z = 0; z < HeapTile::storeys; ++z) {
        const Vec3 at = tile_.from_middle({x, y, z});
        float& within = body.inside(x, y, z);
        within =
            std::min({layer_.is_endless ? within : inside(at + zenith * layer_.base),
                      at.z - HeapTile::base_height * thickness_, (1 - base_softness) * thickness_ - at.z});
      }
    }
  });
  return body;
}

float HeapedCloud::inside(const Vec3& point) const {
  const float within = tile_.inside().at(tile_.cell_of(point));
  const bool is_central = layer_.is_endless && std::abs(point.x) + std::abs(point.y) < bounds_.max.x / 2;
  return is_central ? within : within - thickness_ * squared(1 - layer_.presence(point));
}

float HeapedCloud::shreds_at(const Vec3& point, const Vec3& eddy, float footprint) const {
  const Vec3 drawn = point * shred_shape + eddy * (detail_ * shred_curl);
  const SolidNoise::Value shred = noise_.seen_at(drawn, detail_ * shred_size, footprint);
  const Vec3 curled = drawn + shred.slope * (detail_ * shred_curl / 3);
  const SolidNoise::Value fibre = noise_.seen_at(curled, detail_ * shred_size / 4, footprint);
  const Vec3 frayed = curled + fibre.slope * (detail_ * shred_curl / 10);
  const float finest = noise_.seen_at(frayed, detail_ * shred_size / 13, footprint).level;
  // Turbulence is patchy, so some stretches are smooth and others are all threads.
  const float stirring = saturated(0.5f + 0.4f * shred.slope.x);
  return shred.level + stirring * (fibre.level + 0.65f * finest);
}

float HeapedCloud::shreds_along(const Ray& ray, float footprint) const {
  constexpr float least_run = 0.3f;  // A steeper ray would go too far to meet a plane.
  const float spacing = sheet_spacing * detail_;
  const Vec2 run(squared(ray.direction.x), squared(ray.direction.y));
  const float eastward = smoothstep(0.42f, 0.58f, run.x / (run.x + run.y + 1e-9f));
  float sum = 0;
  for (const int axis : {0, 1}) {
    const float share = axis == 0 ? eastward : 1 - eastward;
    if (share == 0) continue;
    const float gap = spacing * std::round(ray.origin[axis] / spacing) - ray.origin[axis];
    const Vec3 at = ray.at(gap * ray.direction[axis] / std::max(run[axis], least_run));
    sum +=
        std::sqrt(share) *
        shreds_at(at, noise_.seen_at(at * shred_shape, detail_ * eddy_size, 2 * footprint).slope, footprint);
  }
  return sum;
}

HeapedCloud::Closeup HeapedCloud::closeup(const Vec3& point, const std::optional<Vec3>& sight,
                                          float footprint) const {
  const float coarse = inside(point) / detail_;
  // A ray may overshoot into the outermost wisps, where there is next to nothing.
  if (coarse < -detail_reach) return {0, (crisp_reach - coarse - detail_reach) * detail_};
  // Only a rising turret is crisp. The rest frays, and most of all low down.
  const float height = (point.z - layer_.base) / thickness_;
  const SolidNoise::Value life = noise_.at(point, decay_size * thickness_);
  const float decay =
      std::max(base_raggedness * smoothstep(ragged_height, 0, height),
               smoothstep(-0.4f, 1.3f, decay_variety * life.level + turret_growth * (turret_foot - height)));
  // What stands clear of the body has evaporated, unless it is a wisp.
  const float reach = detail_reach * blend(0.5f, 1.f, decay);
  if (coarse < -reach) return {0, (crisp_reach - coarse - reach) * detail_ / steepest};
  const float raggedness = std::max(decay, outer_raggedness * smoothstep(0.03f, -0.3f, coarse));
  const float body = smoothstep(-reach, blend(-0.1f, -0.15f, raggedness), coarse);
  const SolidNoise::Value draught = noise_.at(point, detail_ * draught_size);
  const Vec3 blown = point + draught.slope * (detail_ * draught_bend * raggedness);
  const SolidNoise::Value eddy = noise_.at(blown, detail_ * eddy_size);
  Vec3 bent = blown / detail_ + eddy.slope * (eddy_bend * (1 + 2 * raggedness));
  const float plumpness = blend(1.f, ragged_plumpness, raggedness);
  float push = billows_.at(bent) * HeapTile::plumpness * plumpness * (1 + plumpness_variety * life.slope.x) +
               draught.level * draught_tear * blend(0.25f, 1.f, raggedness) +
               eddy.level * eddy_tear * blend(0.25f, 1.f, raggedness) - shrinking;
  // A deep crease would cut a crisp lobe adrift.
  if (push < 0) push *= blend(crisp_creases, 1.f, raggedness);
  const float softness = shape_.softness * thickness_ / detail_;
  if (const float gap = -(coarse + push) - softness / 2 - blend(crisp_reach, ragged_reach, raggedness);
      gap > 0)
    return {0, gap * detail_ / (2 * steepest)};
  // Calm air leaves some clouds smooth.
  const float turbulence = saturated(0.85f + 0.3f * life.slope.y);
  const float shreds = sight && raggedness > 0 ? turbulence * shreds_along({point, *sight}, footprint) : 0;
  push += shreds * shred_tear * raggedness;
  // Finer billows are looked up nearer the surface that they stand on, or they would float off it as beads.
  bent.z += (coarse + push) * (1 - raggedness) / 2;
  float size = 1;
  for (const float finer_plumpness : finer_plumpnesses) {
    size *= detail_share;
    const float seen = smoothstep(size * detail_, size * detail_ / 3, footprint);
    if (seen == 0) break;
    bent = Vec3(bent.y, bent.z, bent.x) / detail_share;
    push += seen * size * billows_.at(bent) * finer_plumpness * plumpness;
  }
  const float above_base =
      (height - HeapTile::base_height + base_lumps * push * detail_ / thickness_) / base_softness;
  const float fringe = softness + ragged_fringe * squared(raggedness);
  const float share = saturated((coarse + push + softness / 2) / fringe);

  // The edge of the body is eaten into fibres too.
  const float worn = most_wear * saturated(0.45f - 0.22f * shreds - 0.2f * eddy.level);
  // A fringe is thin, but its edge is sharp and it hangs in fibres.
  const float wisp =
      wisp_density * saturated((coarse + push) / wisp_edge) * squared(saturated(0.55f + 0.45f * shreds));
  const float density = blend(share, std::min(squared(share) + wisp, 1.f), smoothstep(0, 0.5f, raggedness)) *
                        saturated(0.5f + above_base) * squared(saturated((body - worn) / (1 - worn)));
  const float scrappiness = smoothstep(0.1f, -0.2f, coarse) * smoothstep(0.2f, 0.6f, decay);
  return {density * blend(1.f, scrap_density, scrappiness), fringe_step * fringe * detail_ * (1 - density)};
}

Volume::MediumSample HeapedCloud::medium_sample(const Ray& ray, float footprint) const {
  constexpr float depth_in_a_step = 0.55f;
  const auto [density, gap] = closeup(ray.origin, ray.direction, footprint);
  return {extinction_ * density,
          gap + std::max(depth_in_a_step * blend(0.5f, 1.f, density) / extinction_, footprint)};
}

Volume::Illumination HeapedCloud::illumination(const Ray& ray, float footprint) const {
  // The lattice lacks the finer billows, so the first of the way to the sun is looked at closely. A shadow is
  // about as blurred as it is long.
  float near = 0;
  float along = 0;
  for (const float length : {0.14f * detail_, 0.5f * detail_}) {
    near += extinction_ * length *
            closeup(ray.origin + sun_ * (along + length / 2), std::nullopt, 2 * std::max(footprint, along))
                .density;
    along += length;
  }
  const Vec3 cell = tile_.cell_of(ray.origin);
  const float beyond = light_->sun_depth(tile_.cell_of(ray.origin + sun_ * along));
  const float coarse = light_->sun_depth(cell);
  // Diffuse light follows their shadows too, and less of it leaves a crease than a lobe.
  const float relief = (1 + coarse) / (1 + near + beyond) *
                       (1 - crease_shade * std::clamp(tile_.inside().at(cell) / detail_, -0.3f, 0.45f));
  const float height = (ray.origin.z - layer_.base) / thickness_;
  const float borrowed =
      blend(scrap_light, smoothstep(HeapTile::base_height, 3 * HeapTile::base_height, height)) *
      borrowed_share(coarse, near, relief, layer_.coverage);
  const float diffuse = std::max(light_->diffuse(cell) * relief, borrowed);
  // More light comes through a base where the cloud above it is thin.
  const float lowness = smoothstep(3 * HeapTile::base_height, HeapTile::base_height, height);
  const float thinness = lowness > 0 ? lowness * shreds_at(ray.origin, Vec3(0), footprint) : 0;
  return {std::max(light_->direct(near + beyond, ray.direction) + diffuse, 0.f) *
              std::exp(base_mottling * thinness),
          saturated(light_->sky(cell) + base_mottling / 3 * thinness)};
}

float HeapedCloud::sunshine(const Vec3& point) const {
  // Sines. Under a lower sun, cloud beyond the horizon would put out the light on all the ground.
  constexpr float lowest_shadow = 0.05f;
  constexpr float full_shadow = 0.25f;
  const float below = layer_.base - point.z;
  if (!light_ || point.z > bounds_.max.z) return 1;
  if (below <= 0) return beam_after(light_->sun_depth(tile_.cell_of(point)), layer_.coverage);
  const bool may_clear = layer_.coverage < 1;
  if (sun_.z <= (may_clear ? lowest_shadow : 0)) return 1;
  const Vec3 entry = point + sun_ * (below / std::max(sun_.z, lowest_shadow));
  const float depth = light_->sun_depth(tile_.cell_of(entry));
  if (!may_clear) return beam_after(depth, layer_.coverage);
  return blend(1.f, beam_after(crisped(depth, entry), layer_.coverage),
               smoothstep(lowest_shadow, full_shadow, sun_.z));
}

float HeapedCloud::crisped(float depth, const Vec3& entry) const {
  constexpr float blurred_depth = 6;
  constexpr float most_gain = 3.5f;
  constexpr float lobe_size = 0.4f;  // Of the largest billows that the tile lacks.
  constexpr float lobe_contrast = 5;
  constexpr float usual_lobe = 2.1f;  // Keeps the shaded share of the ground.
  if (depth <= 0 || depth >= blurred_depth) return depth;
  const float lobe = std::max(usual_lobe + lobe_contrast * billows_.at(entry / (lobe_size * detail_)), 0.f);
  return depth * blend(std::min(squared(depth * lobe), most_gain), 1.f, depth / blurred_depth);
}

Volume::Canopy HeapedCloud::canopy() const {
  constexpr float filled = 0.3f;  // The share of a covered column that is cloud.
  return {layer_.coverage, filled * shape_.depth};
}

}  // namespace scarp
