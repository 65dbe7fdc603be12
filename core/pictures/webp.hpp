// WebP is written by libwebp itself: OpenImageIO divides its colours by alpha twice, and cannot animate it.
#pragma once

#include <string>
#include <string_view>

#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {

/// The file's bytes. The header's description goes into a chunk of scarp's own.
std::string encode_webp(const RasterHeader& header, const RasterEncoding& encoding,
                        const std::function<RowSource(int frame)>& frame);

/// Empty if it has none.
std::string webp_description(std::string_view webp);

}  // namespace scarp
