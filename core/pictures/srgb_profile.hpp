#pragma once

#include <cstdint>
#include <vector>

namespace scarp {

/// An ICC profile, with the same bytes every time. It is the only way for a TIFF to say that it is sRGB.
std::vector<std::uint8_t> srgb_profile();

}  // namespace scarp
