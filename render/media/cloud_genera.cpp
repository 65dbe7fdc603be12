#include "scarp/render/media/cloud_genera.hpp"

namespace scarp {
namespace {

constexpr float sea_breeze = 3;  // What it takes from the moisture of cumulus.

/// The moisture of a genus in still, average air, and what each part of the weather adds to it.
struct Habitat {
  float still;
  float cloudiness = 0;
  float cold = 0;
  float convection = 0;
  float front = 0;
  float land = 0;

  float in(const AirMass& air) const {
    return still + cloudiness * air.cloudiness + cold * air.cold + convection * air.convection +
           front * air.front + land * air.land;
  }
};

/// Highest along the lines where `level` is 0.
float along_contour(float level) { return 0.85f - std::sqrt(squared(level) + 0.01f); }

float fibres_in(const Eddies& at) {
  constexpr float largest_fibre = 0.022f;  // Radians.
  constexpr float first_combing = 1.8f;
  constexpr float ratio = 2.8f;
  constexpr float decline = 0.7f;
  // The finer a fibre, the sooner it is stirred, and the less the wind has drawn it out.
  constexpr float combing_decline = 0.7f;
  constexpr float curl = 0.12f;  // Of its size, by which each bends the next. More would make a crackle.
  Vec3 place =
      at.direction + at.system.slope * (Eddies::system_size / 7) + at.eddy.slope * (Eddies::eddy_size / 9);
  float shear = first_combing;
  float sum = 0;
  float weight = 1;
  float size = largest_fibre;
  while (size > std::max(at.footprint / 5, Eddies::smallest_grain)) {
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

}  // namespace

CloudGenus deck_in(const Eddies& at) {
  constexpr Habitat habitat{
      .still = -0.35f, .cloudiness = 0.5f, .cold = -1, .convection = -2, .front = -0.7f, .land = -0.9f};
  constexpr float usual_depth = 4.2f;
  constexpr EddySpectrum outline{
      .strand = Strand::level, .system = 0.45f, .streak = 0.2f, .eddy = 0.2f, .puff = 0.14f};
  constexpr EddySpectrum ageing{.strand = Strand::second, .system = 0.5f, .eddy = 0.4f};
  constexpr EddySpectrum thickness{
      .strand = Strand::first, .system = 0.4f, .streak = 0.27f, .eddy = 0.16f, .puff = 0.1f, .grain = 0.07f};
  constexpr Span cell_sizes{0.005f, 0.012f};  // Radians.
  constexpr Span crumblings{0.16f, 0.22f};
  constexpr float cell_moisture = 1.3f;
  constexpr float cell_contrast = 1.1f;
  const Vec3 stretched = at.stirred + at.eddy.slope * (Eddies::eddy_size / 8);
  const auto cells = [&](float size) {
    return at.billows.at(stretched / size) * smoothstep(size, size / 2, at.footprint);
  };
  const float moisture = habitat.in(at.air) + at.air.inversion + at.sum(outline);
  // From a smooth sheet, cells grow until the deck breaks up.
  const float age = at.sum(ageing) + 0.25f - 0.5f * moisture;
  const float cell = blend(smoothstep(-1.2f, 0.1f, age) * cells(cell_sizes.enter), cells(cell_sizes.leave),
                           smoothstep(0.1f, 1.1f, age));
  const float crumbling =
      blend(crumblings, at.resolution()) * std::clamp(0.6f + at.eddy.slope.y, 0.5f, 1.f) * at.beads;
  return {moisture + crumbling + cell_moisture * cell,
          usual_depth * std::exp(cell_contrast * cell + at.sum(thickness))};
}

CloudGenus cumulus_in(const Eddies& at, const CloudGenus& deck) {
  constexpr Habitat habitat{
      .still = -1, .cloudiness = 0.8f, .cold = 0.5f, .convection = 0.35f, .front = 0.5f};
  constexpr float deck_rivalry = 0.4f;
  constexpr float usual_depth = 32;
  constexpr float cold_thinning = 0.9f;
  constexpr EddySpectrum at_sea{
      .strand = Strand::level, .system = 0.2f, .streak = 0.15f, .eddy = 0.12f, .puff = 0.3f};
  constexpr EddySpectrum over_land{.strand = Strand::level, .system = 0.6f, .eddy = 0.12f, .puff = 0.25f};
  constexpr EddySpectrum merging{.strand = Strand::first, .system = 0.4f, .eddy = 1};
  constexpr EddySpectrum thickness{.strand = Strand::first, .system = 0.5f, .eddy = 0.6f, .puff = 0.3f};
  constexpr float open_cell = 0.013f;  // Radians.
  constexpr float street_size = 0.006f;
  constexpr float street_shear = 2.5f;
  constexpr float street_moisture = 0.3f;
  constexpr float bead_moisture = 0.3f;
  constexpr float fullest_field = -1.25f;  // Over land.
  const AirMass& air = at.air;
  const float weather = habitat.in(air)-deck_rivalry * std::max(deck.moisture, 0.f);
  const float arcs =
      (along_contour(at.eddy.slope.y + 0.2f * at.puff.level) + along_contour(at.puff.slope.z)) / 2;
  const float rings = air.cold > 0 ? 0.2f - 4 * at.billows.at(at.stirred / open_cell) : 0;
  const Vec3 street = at.combed(street_shear) + at.eddy.slope * (street_size / 3);
  const float streets =
      smoothstep(0, 1, at.system.slope.z) * at.noise.seen_at(street, street_size, 3 * at.footprint).level;
  const float afloat = weather + at.sum(at_sea) + blend(arcs, rings, air.cold) +
                       bead_moisture * at.beads * std::exp(0.35f * at.system.slope.y);
  // The air between thermals sinks, so their field never closes into a sheet.
  const float field =
      std::min(weather + at.sum(over_land) + arcs / 2, fullest_field + 0.2f * at.puff.level + 0.3f * arcs);
  // Warm ground sets off small thermals evenly, and a sea breeze clears the shore.
  const float thermals =
      blend(0.5f * at.popcorn + 0.15f * at.grain, 0.38f * at.grain, smoothstep(-0.5f, 1.5f, at.sum(merging)));
  const float ashore = field + bead_moisture * at.beads + thermals - sea_breeze * (1 - air.land);
  return {street_moisture * streets + blend(afloat, ashore, air.land),
          usual_depth * std::exp(at.sum(thickness) - cold_thinning * air.cold)};
}

CloudGenus humilis_in(const Eddies& at) {
  constexpr Habitat habitat{.still = -0.3f, .cloudiness = 0.9f};
  constexpr EddySpectrum fields{
      .strand = Strand::second, .system = 0.55f, .streak = 0.3f, .eddy = 0.3f, .puff = 0.25f};
  constexpr EddySpectrum clumps{.strand = Strand::first, .puff = 0.35f, .grain = 0.35f};  // Over land.
  constexpr float fullest = 0.36f;
  constexpr float inland_moisture = 0.1f;
  constexpr Span stipple_contrasts{1.6f, 1.1f};  // Logarithms, at sea and over land.
  constexpr float resolved_contrast = 1.4f;
  constexpr float usual_depth = 1;
  constexpr float thickest = 12;
  const float land = at.air.land;
  const float field = habitat.in(at.air) + at.sum(fields) - sea_breeze * land * (1 - land);
  const float lace = 0.7f - std::abs(at.puff.slope.z + 0.35f * at.grain) -
                     0.6f * std::abs(at.eddy.slope.y + 0.3f * at.puff.level);
  // From closer, the air between its heaps is seen to be clear.
  const float stipple = blend(stipple_contrasts, land) * at.popcorn + land * at.sum(clumps) +
                        resolved_contrast * at.resolution() * (at.popcorn - 1);
  return {std::min(field, fullest) + blend(lace, inland_moisture, land),
          std::min(usual_depth * std::exp(stipple), thickest)};
}

CloudGenus ice_in(const Eddies& at) {
  constexpr Habitat habitat{.still = -0.25f, .cloudiness = 0.2f, .cold = -0.8f};
  constexpr float front_moisture = 2.2f;
  constexpr Span anvil_moistures{-1.6f, 0.35f};
  constexpr float jet_moisture = 0.5f;
  constexpr float usual_depth = 9.7f;
  constexpr float front_thickening = 1.1f;
  constexpr float anvil_thinning = 1.3f;
  constexpr float fibre_contrast = 0.43f;
  constexpr float lump_contrast = 0.4f;
  constexpr EddySpectrum outline{.strand = Strand::level, .streak = 0.1f, .eddy = 0.1f};
  constexpr EddySpectrum rifts{.strand = Strand::second, .system = 0.25f, .eddy = 0.28f, .puff = 0.08f};
  constexpr EddySpectrum tatters{.strand = Strand::third, .eddy = 1.3f, .puff = 1.3f, .grain = 0.9f};
  constexpr EddySpectrum thickness{.strand = Strand::third, .system = 0.46f, .streak = 0.2f, .eddy = 0.3f};
  constexpr EddySpectrum mottle{.strand = Strand::level, .puff = 0.12f, .grain = 0.1f};
  const AirMass& air = at.air;
  const SolidNoise::Value jet =
      at.noise.at({air.origin.y, air.origin.x, 1.7f * air.origin.z}, Eddies::system_size);
  // Much of it is a smooth sheet.
  const float roughness = std::clamp(0.42f + 0.42f * jet.slope.x, 0.15f + air.convection * 0.8f, 1.1f);
  const float fibres = fibre_contrast * roughness * fibres_in(at);
  // A front is a bundle of bands, with rifts between them and a torn edge.
  const float front = front_moisture * air.front * (1 + at.sum(rifts) + fibres) +
                      saturated(air.front) * saturated(0.9f - air.front) * at.sum(tatters);
  const float sheet = habitat.in(air) + air.ascent + front + jet_moisture * jet.level;
  // Old anvils leave a veil over a cluster of storms.
  const float anvil = blend(anvil_moistures, std::sqrt(blend(air.convection, at.storminess, 0.7f))) +
                      jet_moisture * jet.level / 2;
  // Here and there, convection pushes up through it.
  const float lumps = (at.puff.slope.y + at.beads / 2) * smoothstep(0, 1.3f, at.eddy.slope.y);
  const float mottling = roughness * at.sum(mottle);
  return {std::max(sheet, anvil) + fibres + at.sum(outline) + 0.7f * mottling,
          usual_depth * std::exp(fibres + at.sum(thickness) + mottling + lump_contrast * lumps +
                                 front_thickening * air.front - anvil_thinning * std::sqrt(air.convection))};
}

Storms storms_in(const Eddies& at) {
  constexpr float cluster_rise = 2.4f;
  constexpr float frontal_rise = 0.12f;
  constexpr float inhibition = 0.05f;
  constexpr float veering = 0.3f;
  constexpr float raggedness = 0.08f;  // Of a cluster's edge.
  const Vec3& up = at.direction;
  const Vec3 wind = Vec3(up.y, -up.x, 0.2f) + at.system.slope * veering;
  const Vec3 place =
      unit(up + at.eddy.slope * (Eddies::eddy_size / 5) + at.puff.slope * (Eddies::puff_size / 3));
  const float turrets = std::exp(0.1f * at.beads + 0.15f * at.puff.slope.y);
  const Storms storms =
      storms_at(place,
                {.rising = cluster_rise * at.storminess * std::exp(raggedness * (at.beads + at.puff.level)) +
                           frontal_rise * at.air.front * saturated(at.system.slope.z) - inhibition,
                 .wind = unit(wind - up * wind.dot(up)),
                 .lobes = 0.4f * (at.puff.level + at.beads)},
                at.footprint);
  return {turrets * storms.depth, storms.nearness};
}

}  // namespace scarp
