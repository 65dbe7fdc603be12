// The names of the files that go with a PNG, which pages link to and a build writes.
#pragma once

#include <string>
#include <vector>

#include "scarp/core/grid.hpp"

namespace scarp {

/// A small WebP copy that pages show in place of the PNG.
struct Thumbnail {
  std::string file;
  Size size;
};

/// Rounded to whole pixels, and at least one each way.
Size scaled(Size size, double share);

/// Narrowest first.
std::vector<Thumbnail> thumbnails(const std::string& png, Size size);

/// Of an animated figure: one frame, counted from 0, and all of them in one file.
std::string frame_file(const std::string& png, int frame);
std::string animation_file(const std::string& png);

}  // namespace scarp
