// Linear light as the rows of samples that picture files hold.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {

/// sRGB in 8 or 16 bits. With four `channels` the alpha is straight, and with three the picture is laid over
/// white. `image` must outlast the result.
RowSource srgb_rows(const Image& image, SampleType type, int channels, bool dither);

/// With alpha, and dithered as `write_image` does it.
inline RowSource eight_bit_rows(const Image& image) { return srgb_rows(image, SampleType::uint8, 4, true); }

/// An ICC profile, with the same bytes every time. It is the only way for a TIFF to say that it is sRGB.
std::vector<std::uint8_t> srgb_profile();

}  // namespace scarp
