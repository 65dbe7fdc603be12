#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "scarp/core/colour.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/pictures/srgb.hpp"

namespace scarp {
namespace {

/// Clamps to 0…1, and NaN to 0.
float saturate(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

/// `linear_to_srgb` from a table over the square root, in which the curve is nearly straight: within a
/// tenth of a 16-bit step, and several times quicker than a power.
class SrgbEncoder {
 public:
  SrgbEncoder() {
    for (int i = 0; i < std::ssize(table_); ++i) {
      const float root = static_cast<float>(i) / steps;
      table_[i] = linear_to_srgb(root * root);
    }
  }

  float operator()(float linear) const {
    const float place = std::sqrt(saturate(linear)) * steps;
    const int below = static_cast<int>(place);
    return table_[below] + (table_[below + 1] - table_[below]) * (place - static_cast<float>(below));
  }

 private:
  static constexpr int steps = 4096;
  std::array<float, steps + 2> table_{};
};

template <class Sample>
RowSource encoded_rows(const Image& image, int channels, bool dither) {
  return [&image, channels, dither](int y, void* samples) {
    static const SrgbEncoder encode;
    constexpr float top = std::numeric_limits<Sample>::max();
    auto* out = static_cast<Sample*>(samples);
    std::uint64_t place = hash(0, y);
    for (const Rgba& pixel : image.row(y)) {
      // Just short of a whole step, so that a colour which is an exact level is never moved off it.
      const float offset = dither ? 0.02f + 0.96f * static_cast<float>(mix(++place) >> 40) * 0x1p-24f : 0.5f;
      const float alpha = saturate(pixel.alpha);
      const float gain = channels == 4 && alpha > 0 ? 1 / alpha : 1;
      const float paper = channels == 4 ? 0 : 1 - alpha;
      for (const float light : {pixel.red, pixel.green, pixel.blue}) {
        *out++ = static_cast<Sample>(encode(light * gain + paper) * top + offset);
      }
      if (channels == 4) *out++ = static_cast<Sample>(std::lrint(alpha * top));
    }
  };
}

}  // namespace

RowSource srgb_rows(const Image& image, SampleType type, int channels, bool dither) {
  return type == SampleType::uint16 ? encoded_rows<std::uint16_t>(image, channels, dither)
                                    : encoded_rows<std::uint8_t>(image, channels, dither);
}

}  // namespace scarp
