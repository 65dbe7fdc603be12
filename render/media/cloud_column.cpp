#include "scarp/render/media/cloud_column.hpp"

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/anvils.hpp"
#include "scarp/render/media/billows.hpp"

namespace scarp {
namespace {

// Radians.
constexpr float system_size = 0.04f;
constexpr float eddy_span = 0.013f;
constexpr float puff_size = 0.004f;
constexpr float largest_grain = 0.0014f;
constexpr float smallest_grain = 1e-5f;
constexpr float closed_cell = 0.006f;
constexpr float open_cell = 0.02f;
constexpr float street_size = 0.006f;
constexpr float largest_fibre = 0.022f;

// How far noise is drawn out along the wind.
constexpr float puff_shear = 0.8f;
constexpr float fibre_shear = 1.2f;
constexpr float street_shear = 2.5f;

// The moisture of each genus in still, average air.
constexpr float deck_moisture = 0.5f;
constexpr float cumulus_moisture = -1.6f;
constexpr float humilis_moisture = -0.6f;
constexpr float sheet_moisture = -0.7f;
constexpr float fullest_field = -1.25f;  // The most that cumulus has over land.
constexpr float anvil_moisture = -2;
constexpr float sea_breeze = 3;  // What it takes from cumulus.

// Usual optical depths.
constexpr float deck_depth = 8;
constexpr float cumulus_depth = 32;
constexpr float humilis_depth = 1.1f;
constexpr float sheet_depth = 15;

constexpr float sheet_fringe = 1.7f;  // Deviations over which ice is feathered.
constexpr float youth = 0.3f;         // The share of the wind's stretching that an eddy has escaped.

/// The noises that every genus shares. Eddies of each size draw out those smaller than themselves. The parts
/// of a slope serve as further noises.
struct Eddies {
  Eddies(const AirMass& mass, const Vec3& up, float pixel) : air(mass), direction(up), footprint(pixel) {
    constexpr float ratio = 3;
    constexpr float grain_decline = 0.65f;
    // Some fields are of clean, round heaps, and others of fine speckle.
    const float bead_decline = std::clamp(0.55f + 0.3f * system.slope.z, 0.25f, 0.9f);
    constexpr float bead_size = 4;  // In grains.
    const Vec3 across_rows = unit(system.slope + zenith);
    Vec3 place = direction;
    Vec2 weight(1);
    float size = largest_grain;
    while (size > std::max(footprint / 7, smallest_grain)) {
      const SolidNoise::Value value = noise.seen_at(place, size, footprint);
      const float seen = smoothstep(0.9f * bead_size * size, 0.4f * bead_size * size, footprint);
      grain += weight.x * value.level;
      if (size < largest_grain)
        popcorn += weight.x * (0.6f * value.level + 0.35f * value.slope.dot(across_rows));
      beads += weight.y *
               (0.9f * bead_decline * value.slope.x + 4.5f * seen * billows.at(place / (bead_size * size)));
      place = {place.y, place.z, place.x};
      weight *= Vec2(grain_decline, bead_decline);
      size /= ratio;
    }
  }

  Vec3 combed(float shear) const { return sheared(direction, shear * air.stream); }

  const SolidNoise& noise = SolidNoise::shared();
  const Billows& billows = Billows::shared();
  const AirMass& air;
  Vec3 direction;
  float footprint;
  SolidNoise::Value system = noise.at(air.origin * Vec3(1, 1, 1.5f), system_size);
  SolidNoise::Value eddy = noise.at(
      blend(air.origin, direction, youth) + direction.cross(system.slope) * (0.3f * system_size), eddy_span);
  SolidNoise::Value puff =
      noise.seen_at(combed(puff_shear) + direction.cross(eddy.slope) * (eddy_span / 4), puff_size, footprint);
  /// From 0 to 1, where storms gather and the cumulus that feeds them.
  float storminess = air.convection * smoothstep(-1.3f, 1.2f, system.slope.x + 0.4f * eddy.level);
  Vec3 stirred = direction + puff.slope * (puff_size / 10);  ///< Where cells are looked up.
  float grain = 0;                                           ///< All that is finer.
  float beads = 0;                                           ///< The same, in round heaps of every size.
  float popcorn = 0;                                         ///< Only the finest of that, in rows.
};

/// Stratocumulus: a grey deck of closed cells, with a sharp edge. Rising air breaks it up, and so does land.
CloudColumn::Genus deck_in(const Eddies& at) {
  const AirMass& air = at.air;
  const auto cells = [&](float size) {
    return at.billows.at(at.stirred / size) * smoothstep(size, size / 2, at.footprint);
  };
  // Cells grow as a deck deepens, from a smooth sheet.
  const float age = at.system.slope.y + 0.3f * at.eddy.slope.z - 0.45f;
  const float cell = blend(smoothstep(-0.9f, 0.1f, age) * cells(0.7f * closed_cell),
                           cells(2.1f * closed_cell), smoothstep(0.3f, 1.1f, age));
  const float weather =
      air.cloudiness - 2 * air.convection - 0.7f * (air.front + air.land) - 1.3f * std::abs(air.cells);
  const float outline = 0.65f * at.system.level + 0.3f * at.eddy.level + 0.2f * at.puff.level;
  const float crumbling = 0.16f * std::clamp(0.6f + at.eddy.slope.y, 0.5f, 1.f) * at.beads;
  return {deck_moisture + weather + outline + crumbling + cell,
          deck_depth * std::exp(1.3f * cell + 0.22f * at.puff.slope.y + 0.07f * at.grain +
                                0.35f * (at.eddy.slope.x + at.system.slope.x))};
}

/// Cumulus is strung in arcs where the gusts from showers meet, in streets along the wind, and in rings
/// behind a front. A deck takes its place.
CloudColumn::Genus cumulus_in(const Eddies& at, const CloudColumn::Genus& deck) {
  const AirMass& air = at.air;
  const auto ridge = [](float level) { return 0.85f - std::sqrt(squared(level) + 0.01f); };
  const float arcs = 0.85f * ridge(at.eddy.slope.y + 0.2f * at.puff.level) + 0.5f * ridge(at.puff.slope.z);
  const float rings = air.cells < 0 ? 0.2f - 4 * at.billows.at(at.stirred / open_cell) : 0;
  const Vec3 street = at.combed(street_shear) + at.eddy.slope * (street_size / 3);
  const float streets =
      smoothstep(0, 1, at.system.slope.z) * at.noise.seen_at(street, street_size, 3 * at.footprint).level;
  const float afloat = 0.45f * at.system.level + 0.42f * at.puff.level +
                       blend(arcs, rings, saturated(-air.cells)) +
                       0.32f * at.beads * std::exp(0.35f * at.system.slope.y);
  // Warm ground sets off small thermals evenly, and a sea breeze clears the shore.
  const float merged = smoothstep(-0.5f, 1.5f, at.eddy.slope.x + 0.4f * at.system.slope.y);
  const float weather = cumulus_moisture + 0.8f * air.cloudiness + 0.4f * std::sqrt(air.front) +
                        0.8f * at.storminess + 0.4f * std::abs(air.cells) -
                        0.4f * std::max(deck.moisture, 0.f) + 0.25f * at.eddy.level;
  // The air between thermals sinks, so their field never closes into a sheet.
  const float field = std::min(weather + 0.6f * at.system.level + 0.25f * at.puff.level + 0.5f * arcs,
                               fullest_field + 0.2f * at.puff.level + 0.3f * arcs);
  const float ashore = field + 0.28f * at.beads + blend(0.65f * at.popcorn, 0.38f * at.grain, merged) -
                       sea_breeze * (1 - air.land);
  return {
      0.45f * streets + blend(weather + afloat, ashore, air.land),
      cumulus_depth * std::exp(0.5f * at.system.slope.x + 0.6f * at.eddy.slope.x + 0.3f * at.puff.slope.x)};
}

/// Fair-weather cumulus is smaller than a pixel, and shows as a faint stipple. At sea, gusts draw it into
/// lace.
CloudColumn::Genus humilis_in(const Eddies& at) {
  constexpr float fullest = 0.8f;
  constexpr float gathering = 1.2f;  // Into fields, with clear air between.
  constexpr float inland_moisture = 0.1f;
  constexpr float stipple_contrast = 2.2f;  // A logarithm.
  constexpr float thickest = 12;
  const float land = at.air.land;
  const float field = 0.6f * at.system.slope.y + 0.5f * at.eddy.slope.z + 0.3f * at.puff.level +
                      0.7f * at.air.cloudiness - sea_breeze * land * (1 - land);
  const float lace = 0.7f - std::abs(at.puff.slope.z + 0.35f * at.grain) -
                     0.6f * std::abs(at.eddy.slope.y + 0.3f * at.puff.level);
  return {humilis_moisture + gathering * std::min(field, fullest) + blend(lace, inland_moisture, land),
          std::min(humilis_depth * std::exp(stipple_contrast * at.popcorn), thickest)};
}

/// Thunderheads stand in the tropics' clusters, and here and there along a front.
Storms storms_in(const Eddies& at) {
  constexpr float cluster_rise = 2.2f;
  constexpr float frontal_rise = 0.12f;
  constexpr float inhibition = 0.05f;
  constexpr float veering = 0.3f;
  constexpr float raggedness = 0.15f;  // Of a cluster's edge.
  const Vec3& up = at.direction;
  const Vec3 wind = Vec3(up.y, -up.x, 0.2f) + at.system.slope * veering;
  const Vec3 place = unit(up + at.eddy.slope * (eddy_span / 5) + at.puff.slope * (puff_size / 3));
  const float turrets = std::exp(0.25f * at.beads + 0.3f * at.puff.slope.y);
  const Storms storms =
      storms_at(place,
                {.rising = cluster_rise * at.storminess * std::exp(raggedness * (at.beads + at.puff.level)) +
                           frontal_rise * at.air.front * saturated(at.system.slope.z) - inhibition,
                 .wind = unit(wind - up * wind.dot(up)),
                 .lobes = 0.6f * (at.puff.level + at.beads)},
                at.footprint);
  return {turrets * storms.depth, storms.nearness};
}

float fibres_in(const Eddies& at) {
  constexpr float ratio = 2.8f;
  constexpr float decline = 0.58f;
  // The finer a fibre, the sooner it is stirred, and the less the wind has drawn it out.
  constexpr float combing_decline = 0.7f;
  constexpr float curl = 0.12f;  // Of its size, by which each bends the next. More would make a crackle.
  Vec3 place = at.direction + at.system.slope * (system_size / 7) + at.eddy.slope * (eddy_span / 9);
  float shear = fibre_shear;
  float sum = 0;
  float weight = 1;
  float size = largest_fibre;
  while (size > std::max(at.footprint / 5, smallest_grain)) {
    const SolidNoise::Value fibre =
        at.noise.seen_at(sheared(place, shear * at.air.stream), size, (1 + 0.6f * shear) * at.footprint);
    sum += weight * fibre.level;
    place += fibre.slope * (size * curl);
    weight *= decline;
    shear *= combing_decline;
    size /= ratio;
  }
  return sum;
}

/// Ice streams off fronts and thunderheads in long fibres. The cold air behind a front is sinking, and has
/// none.
CloudColumn::Genus ice_in(const Eddies& at) {
  const AirMass& air = at.air;
  const SolidNoise::Value jet = at.noise.at({air.origin.y, air.origin.x, 1.7f * air.origin.z}, system_size);
  // Much of it is a smooth sheet.
  const float fibres = fibres_in(at) * std::clamp(0.6f + 0.35f * jet.slope.x + 0.2f * at.eddy.slope.z,
                                                  0.45f + 0.5f * air.convection, 1.1f);
  // A front is a bundle of bands, with rifts between them.
  const float bands = 1 + 0.22f * at.system.slope.x + 0.13f * jet.slope.y + 0.42f * fibres +
                      0.28f * at.eddy.slope.y + 0.08f * at.puff.slope.y;
  const float torn_edge =
      saturated(air.front) * saturated(0.9f - air.front) * (at.puff.slope.x + 0.7f * at.grain);
  const float sheet = sheet_moisture + 2.2f * air.front * bands + torn_edge +
                      0.5f * (air.cloudiness + jet.level) + 0.2f * at.system.level -
                      0.8f * saturated(-air.cells);
  // Old anvils leave a veil over a cluster of storms.
  const float anvil =
      anvil_moisture + 2.2f * std::sqrt(blend(air.convection, at.storminess, 0.7f)) + 0.25f * jet.level;
  // Here and there, convection pushes up through it.
  const float lumps = (at.puff.slope.y + at.beads / 2) * smoothstep(-0.5f, 1, at.eddy.slope.y);
  return {std::max(sheet, anvil) + 0.42f * fibres + 0.2f * at.eddy.level + 0.04f * (at.puff.level + at.grain),
          sheet_depth *
              std::exp(0.45f * fibres + 0.4f * at.eddy.slope.x + 0.3f * lumps + 0.55f * at.system.slope.z +
                       0.4f * jet.slope.z + 0.03f * at.puff.level + 0.04f * at.grain)};
}

/// It rises from nothing, `fringe` outside its edge, and levels off at its body's.
float feathered(const CloudColumn::Genus& genus, float dryness, float fringe) {
  const float depth =
      CloudColumn::edge_depth * squared(squared(std::max(1 + (genus.moisture - dryness) / fringe, 0.f)));
  return depth * genus.body / (depth + genus.body);
}

}  // namespace

CloudColumn::CloudColumn(const AirMass& air, const ShellShape& shape, const Vec3& direction,
                         float footprint) {
  constexpr Span fringes{0.25f, 1.3f};
  constexpr float hazy_footprint = 2.4e-3f;
  // A storm stands among the tall cumulus that feeds it, under a veil of its own ice.
  constexpr float feeder_moisture = 1.5f;
  constexpr float feeder_growth = 2;
  constexpr float outflow_moisture = 0.8f;
  const Eddies eddies(air, direction, footprint);
  deck_ = deck_in(eddies);
  cumulus_ = cumulus_in(eddies, deck_);
  ice_ = ice_in(eddies);
  humilis_ = humilis_in(eddies);
  const Storms storms = storms_in(eddies);
  tower_ = storms.depth;
  cumulus_.moisture += feeder_moisture * storms.nearness;
  cumulus_.body *= 1 + feeder_growth * eddies.storminess;
  ice_.moisture += outflow_moisture * storms.nearness;
  deck_.moisture += shape.deck;
  ice_.moisture += shape.ice;
  ice_.body *= shape.ice_body;
  fringe_ = blend(fringes.enter, fringes.leave, saturated(std::sqrt(footprint / hazy_footprint)));
}

CloudDepths CloudColumn::depths(float dryness) const {
  constexpr float deck_edge = 0.5f;    // Deviations.
  constexpr float deck_growth = 0.3f;  // For each one more.
  constexpr Span humilis_edge{-1.5f, 1};
  constexpr Span storm_drynesses{2.5f, 1.2f};  // Only the driest planet has none.
  const float deck = std::max(deck_.moisture - dryness, 0.f);
  return {deck_.body * (1 + deck_growth * deck) * squared(deck) / (squared(deck_edge) + squared(deck)) +
              feathered(cumulus_, dryness, fringe_) +
              humilis_.body *
                  squared(smoothstep(humilis_edge.enter, humilis_edge.leave, humilis_.moisture - dryness)),
          feathered(ice_, dryness, sheet_fringe),
          tower_ * smoothstep(storm_drynesses.enter, storm_drynesses.leave, dryness)};
}

}  // namespace scarp
