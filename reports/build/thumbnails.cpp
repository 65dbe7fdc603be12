// Encoded by libwebp itself. OpenImageIO always asks for its slowest method, which with transparency
// takes longer than rendering the figure.
#include "scarp/reports/build/thumbnails.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/colour.hpp"
#include "scarp/core/error.hpp"

namespace scarp {
namespace {

constexpr float webp_quality = 88;
constexpr int longest_side = 2400;
constexpr int narrowest = 240;

std::string encode_webp(const Image& image) {
  const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
  std::vector<std::uint8_t> rgba;
  rgba.reserve(4 * image.size().area());
  for (const Rgba& pixel : image.values()) {
    const float alpha = std::clamp(pixel.alpha, 0.0f, 1.0f);
    for (const float light : {pixel.red, pixel.green, pixel.blue}) {
      rgba.push_back(alpha > 0 ? byte(linear_to_srgb(std::clamp(light / alpha, 0.0f, 1.0f))) : 0);
    }
    rgba.push_back(byte(alpha));
  }
  std::uint8_t* encoded = nullptr;
  const std::size_t length =
      WebPEncodeRGBA(rgba.data(), image.width(), image.height(), 4 * image.width(), webp_quality, &encoded);
  std::string bytes(encoded, encoded + length);
  WebPFree(encoded);
  if (bytes.empty()) fail("cannot encode a thumbnail");
  return bytes;
}

}  // namespace

Size scaled(Size size, double share) {
  const auto side = [&](int whole) { return std::max(1, static_cast<int>(std::lround(whole * share))); };
  return {side(size.width), side(size.height)};
}

std::vector<Thumbnail> thumbnails(const std::string& png, Size size) {
  const std::string stem = png.substr(0, png.rfind('.'));
  double share = std::min(1.0, 1.0 * longest_side / std::max(size.width, size.height));
  std::vector<Thumbnail> copies;
  do {
    const Size copy = scaled(size, share);
    copies.insert(copies.begin(), {fmt::format("{}.{}.webp", stem, copy.width), copy});
    share /= 2;
  } while (size.width * share >= narrowest);
  return copies;
}

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image) {
  std::vector<Output> outputs;
  for (const auto& [file, size] : thumbnails(png, image.size())) {
    outputs.push_back(
        bytes_output(file, size == image.size() ? encode_webp(image) : encode_webp(resized(image, size))));
  }
  return outputs;
}

}  // namespace scarp
