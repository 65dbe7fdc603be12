// The small WebP copies that pages show in place of a PNG.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/reports/build/store.hpp"

namespace scarp {

struct Thumbnail {
  std::string file;
  Size size;
};

/// Rounded to whole pixels, and at least one each way.
Size scaled(Size size, double share);

/// Narrowest first.
std::vector<Thumbnail> thumbnails(const std::string& png, Size size);

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image);

}  // namespace scarp
