// How the droplets of a cloud scatter light.
#pragma once

#include "scarp/render/lights/atmosphere.hpp"

namespace scarp::droplets {

/// The mean cosine of Mie scattering by droplets 12 µm across, in the fit of Jendersie and d'Eon (2023).
inline constexpr float asymmetry = 0.869f;

/// Most scattered light goes on nearly as it was. The delta-Eddington method (Joseph, Wiscombe and Weinman,
/// 1976) counts this share as not scattered at all, which leaves a thinner cloud that scatters more evenly.
inline constexpr float forward_share = squared(asymmetry);
inline constexpr float scaled_asymmetry = (asymmetry - forward_share) / (1 - forward_share);

/// What that cloud scatters of the beam, beside the diffuse light. It is fitted to photons followed through a
/// ball and a deck, and so makes up for what diffusion misses near a surface.
inline float scaled_phase(float cosine) {
  return lobe(0.335f, cosine) * (2.03f + 2.422f * squared(cosine)) - 0.1129f;
}

/// The share of diffuse light that comes through a layer of some optical depth, by Eddington's approximation.
inline float diffused(float depth) { return 1 / (1 + 0.75f * (1 - asymmetry) * depth); }

}  // namespace scarp::droplets
