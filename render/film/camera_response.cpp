#include "scarp/render/film/camera_response.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/film/levels.hpp"

namespace scarp {
namespace {

/// The weights of the two pixels at one distance.
struct Tap {
  int distance;
  float luma;
  float chroma;
};
constexpr std::array response_taps = {Tap{1, 0.17f, 0.215f}, Tap{2, -0.05f, 0.11f}, Tap{3, -0.02f, 0.04f}};

void respond_along(const Imath::V2i& step, Image& shown) {
  const Image source = shown;
  parallel_for(source.height(), [&](int y) {
    for (int x = 0; x < source.width(); ++x) {
      if (source(x, y).alpha < 1) continue;
      const Rgb own = level_of(source(x, y));
      Rgb level = own;
      for (const auto& [distance, luma, chroma] : response_taps) {
        for (const int away : {-distance, distance}) {
          const Rgba& other = source(std::clamp(x + away * step.x, 0, source.width() - 1),
                                     std::clamp(y + away * step.y, 0, source.height() - 1));
          if (other.alpha < 1) continue;
          const Rgb difference = level_of(other) - own;
          level += difference * chroma + Rgb(luminance(difference) * (luma - chroma));
        }
      }
      shown(x, y) = opaque_at(level);
    }
  });
}

}  // namespace

void apply_camera_response(Image& shown) {
  respond_along({1, 0}, shown);
  respond_along({0, 1}, shown);
}

}  // namespace scarp
