// The noises that every genus of a planet's cloud shares. Eddies of each size draw out those smaller than
// themselves.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/media/air_masses.hpp"
#include "scarp/render/media/billows.hpp"

namespace scarp {

/// The parts of a noise's slope serve as three further noises, which are rougher than its level.
enum class Strand : std::uint8_t { first, second, third, level };

/// The deviation that each size of eddy gives to a sum of them.
struct EddySpectrum {
  Strand strand;
  float system = 0;
  float streak = 0;
  float eddy = 0;
  float puff = 0;
  float grain = 0;
};

struct Eddies {
  // Radians.
  static constexpr float system_size = 0.04f;
  static constexpr float eddy_size = 0.013f;
  static constexpr float puff_size = 0.004f;
  static constexpr float smallest_grain = 1e-5f;

  /// Forms under a pixel of `pixel` radians are left out.
  Eddies(const AirMass& mass, const Vec3& up, float pixel);

  float sum(const EddySpectrum& spectrum) const {
    const auto part = [&](const SolidNoise::Value& value) {
      return spectrum.strand == Strand::level ? value.level : value.slope[static_cast<int>(spectrum.strand)];
    };
    return spectrum.system * part(system) + spectrum.streak * part(streak) + spectrum.eddy * part(eddy) +
           spectrum.puff * part(puff) + spectrum.grain * grain;
  }

  /// From 0 where single heaps of cloud merge in a pixel, to 1 where they show.
  float resolution() const { return smoothstep(1.2e-3f, 3e-4f, footprint); }

  /// Noise that is read here is drawn out along the wind.
  Vec3 combed(float shear) const { return sheared(direction, shear * air.stream); }

  const SolidNoise& noise = SolidNoise::shared();
  const Billows& billows = Billows::shared();
  const AirMass& air;
  Vec3 direction;
  float footprint;
  SolidNoise::Value system;
  SolidNoise::Value streak;  ///< As long as a system, and as narrow as a puff.
  SolidNoise::Value eddy;
  SolidNoise::Value puff;
  float grain = 0;       ///< All that is finer.
  float beads = 0;       ///< The same, in round heaps of every size.
  float popcorn = 0;     ///< Only the finest of that, in rows.
  Vec3 stirred{0};       ///< Where cells are looked up.
  float storminess = 0;  ///< From 0 to 1, where storms gather and the cumulus that feeds them.

 private:
  void add_grain();
};

}  // namespace scarp
