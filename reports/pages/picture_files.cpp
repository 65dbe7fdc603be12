#include "scarp/reports/pages/picture_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace scarp {
namespace {

constexpr int longest_side = 2400;
constexpr int narrowest = 240;

std::string stem_of(const std::string& png) { return png.substr(0, png.rfind('.')); }

}  // namespace

Size scaled(Size size, double share) {
  const auto side = [&](int whole) { return std::max(1, static_cast<int>(std::lround(whole * share))); };
  return {side(size.width), side(size.height)};
}

std::vector<Thumbnail> thumbnails(const std::string& png, Size size) {
  double share = std::min(1.0, 1.0 * longest_side / std::max(size.width, size.height));
  std::vector<Thumbnail> copies;
  do {
    const Size copy = scaled(size, share);
    copies.insert(copies.begin(), {fmt::format("{}.{}.webp", stem_of(png), copy.width), copy});
    share /= 2;
  } while (size.width * share >= narrowest);
  return copies;
}

std::string frame_file(const std::string& png, int frame) {
  return fmt::format("{}.frame-{:03}.webp", stem_of(png), frame + 1);
}

std::string animation_file(const std::string& png) { return stem_of(png) + ".webp"; }

}  // namespace scarp
