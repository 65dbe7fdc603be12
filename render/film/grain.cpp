#include "scarp/render/film/grain.hpp"

#include "scarp/core/hash.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/render/film/levels.hpp"

namespace scarp {

void even_out_grain(Image& shown, const Image& noise) {
  parallel_for(shown.height(), [&](int y) {
    for (int x = 0; x < shown.width(); ++x) {
      Rgba& pixel = shown(x, y);
      const float lacking = squared(least_grain) - noise(x, y).red;
      if (pixel.alpha < 1 || lacking <= 0) continue;
      const float grain = std::sqrt(lacking) * static_cast<float>(normal(hash(x, y)));
      pixel = opaque_at(level_of(pixel) + Rgb(grain));
    }
  });
}

}  // namespace scarp
