// Encoded by libwebp itself. OpenImageIO always asks for its slowest method, which with transparency
// takes longer than rendering the figure.
#include "scarp/reports/build/thumbnails.hpp"

#include <webp/encode.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/colour.hpp"
#include "scarp/core/error.hpp"
#include "scarp/reports/pages/picture_files.hpp"

namespace scarp {
namespace {

constexpr float webp_quality = 88;

}  // namespace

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

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image) {
  std::vector<Output> outputs;
  for (const auto& [file, size] : thumbnails(png, image.size())) {
    outputs.push_back(
        bytes_output(file, size == image.size() ? encode_webp(image) : encode_webp(resized(image, size))));
  }
  return outputs;
}

}  // namespace scarp
