#include "scarp/render/surfaces/drape.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// A pixel's samples already spread over it, so each needs less than a pixel's blur of its own.
constexpr float blur_pixels = 0.7f;

Imath::V4f as_vector(const Rgba& texel) { return {texel.red, texel.green, texel.blue, texel.alpha}; }

/// Bilinear, with the border repeated, or with columns that run round.
Imath::V4f blended(const Image& image, const Vec2& share, bool wraps) {
  const Vec2 place = share * to_vec2(image.size()) - Vec2(0.5f);
  const Vec2 corner(std::floor(place.x), std::floor(place.y));
  const auto texel = [&](int east, int south) {
    const int column = static_cast<int>(corner.x) + east;
    return as_vector(
        image(wraps ? (column + image.width()) % image.width() : std::clamp(column, 0, image.width() - 1),
              std::clamp(static_cast<int>(corner.y) + south, 0, image.height() - 1)));
  };
  const Vec2 within = place - corner;
  return blend(blend(texel(0, 0), texel(1, 0), within.x), blend(texel(0, 1), texel(1, 1), within.x),
               within.y);
}

Image halved(const Image& image, bool wraps) {
  Image half({(image.width() + 1) / 2, (image.height() + 1) / 2});
  parallel_for(half.height(), [&](int row) {
    for (int column = 0; column < half.width(); ++column) {
      const Vec2 share = (Vec2(Imath::V2i(column, row)) + Vec2(0.5f)) / to_vec2(half.size());
      const Imath::V4f mean = blended(image, share, wraps);
      half(column, row) = {mean.x, mean.y, mean.z, mean.w};
    }
  });
  return half;
}

}  // namespace

Drape::Drape(Texture texture)
    : bar_(std::move(texture.bar)),
      is_blocky_(texture.is_blocky),
      covers_sea_(texture.covers_sea),
      covers_most_(texture.covers_most),
      wraps_(texture.wraps),
      notes_(std::move(texture.notes)) {
  levels_.push_back(std::move(texture.picture));
  while (levels_.back().size().area() > 1) levels_.push_back(halved(levels_.back(), wraps_));
}

Imath::V4f Drape::at(int level, const Vec2& share) const {
  const Image& image = levels_[level];
  if (level > 0 || !is_blocky_) return blended(image, share, wraps_);
  const Imath::V2i place(share * to_vec2(image.size()));
  return as_vector(image(std::min(place.x, image.width() - 1), std::min(place.y, image.height() - 1)));
}

Rgb Drape::over(const Rgb& ground, const Vec2& share, float width, float opacity) const {
  const Vec2 inside(saturated(share.x), saturated(share.y));
  const float texels = blur_pixels * width * static_cast<float>(levels_.front().width());
  const float level = std::min(texels > 1 ? std::log2(texels) : 0, static_cast<float>(levels_.size() - 1));
  const int finer = static_cast<int>(level);
  Imath::V4f texture = at(finer, inside);
  if (const float onward = level - static_cast<float>(finer); onward > 0) {
    texture = blend(texture, at(finer + 1, inside), onward);
  }
  return ground * (1 - texture.w * opacity) + Rgb(texture.x, texture.y, texture.z) * opacity;
}

}  // namespace scarp
