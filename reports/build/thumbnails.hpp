// The WebP copies that pages show in place of a PNG.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/reports/build/store.hpp"

namespace scarp {

std::string encode_webp(const Image& image);

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image);

}  // namespace scarp
