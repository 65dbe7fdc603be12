#pragma once

#include "scarp/render/render.hpp"

namespace scarp {

/// As `develop`, with no exposure or tone curve: linear light over the background.
Image undeveloped(const Film& film, const Scene& scene);

}  // namespace scarp
