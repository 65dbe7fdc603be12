// WebP goes through libwebp itself: OpenImageIO always takes its colours to be premultiplied, and cannot
// animate it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {

/// The file's bytes. The header's description goes into a chunk of scarp's own.
std::string encode_webp(const RasterHeader& header, const RasterEncoding& encoding,
                        const std::function<RowSource(int frame)>& frame);

/// Straight red, green, blue and alpha bytes. Empty for an animation, or a damaged file.
std::vector<std::uint8_t> decode_webp(std::string_view webp, Size size);

/// Empty if it has none.
std::string webp_description(std::string_view webp);

}  // namespace scarp
