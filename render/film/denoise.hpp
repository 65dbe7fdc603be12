// Open Image Denoise, where the build found it.
#pragma once

#include "scarp/render/render.hpp"

namespace scarp {

/// Refuses, saying how to get it, if this build has no denoiser.
void require_denoiser();

/// Filters the radiance, guided by the normal and albedo layers.
void denoise(Film& film);

}  // namespace scarp
