#include "scarp/render/media/eddies.hpp"

namespace scarp {

Eddies::Eddies(const AirMass& mass, const Vec3& up, float pixel)
    : air(mass), direction(up), footprint(pixel), system(noise.at(air.origin, system_size)) {
  constexpr float streak_shear = 6;
  constexpr float puff_shear = 0.55f;
  constexpr float youth = 0.3f;  // The share of the wind's stretching that an eddy has escaped.
  constexpr EddySpectrum gathering{.strand = Strand::first, .system = 0.7f, .eddy = 0.5f};
  constexpr Span stormy_levels{-1.8f, 1.4f};
  streak = noise.seen_at(combed(streak_shear) + system.slope * (system_size / 10), system_size,
                         streak_shear / 2 * footprint);
  eddy = noise.at(blend(air.origin, direction, youth) + direction.cross(system.slope) * (0.3f * system_size),
                  eddy_size);
  puff =
      noise.seen_at(combed(puff_shear) + direction.cross(eddy.slope) * (eddy_size / 4), puff_size, footprint);
  stirred = direction + puff.slope * (puff_size / 10);
  storminess = air.convection * smoothstep(stormy_levels, sum(gathering) + eddy.level / 2);
  add_grain();
}

void Eddies::add_grain() {
  constexpr float largest_grain = 0.0014f;
  constexpr float ratio = 3;
  constexpr float grain_decline = 0.65f;
  constexpr float bead_size = 4;  // In grains.
  constexpr float bead_contrast = 4.5f;
  constexpr float row_contrast = 0.35f;
  // Some fields are of clean, round heaps, and others of fine speckle.
  const float bead_decline = std::clamp(0.55f + 0.3f * system.slope.z, 0.25f, 0.9f);
  const Vec3 across_rows = unit(system.slope + zenith);
  Vec3 place = direction;
  Vec2 weight(1);
  float size = largest_grain;
  while (size > std::max(footprint / 7, smallest_grain)) {
    const SolidNoise::Value value = noise.seen_at(place, size, footprint);
    const float seen = smoothstep(0.9f * bead_size * size, 0.4f * bead_size * size, footprint);
    grain += weight.x * value.level;
    if (size < largest_grain)
      popcorn += weight.x * (0.6f * value.level + row_contrast * value.slope.dot(across_rows));
    beads += weight.y * (0.9f * bead_decline * value.slope.x +
                         bead_contrast * seen * billows.at(place / (bead_size * size)));
    place = {place.y, place.z, place.x};
    weight *= Vec2(grain_decline, bead_decline);
    size /= ratio;
  }
}

}  // namespace scarp
