// How a figure's printed size is shared between its picture, its margins and its footer.
#pragma once

#include <string>

#include "scarp/render/marks/footer.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

enum class AxesKind { none, frame, degrees_frame, block, graticule };

struct FigurePage {
  /// Refuses a figure that is too small for its legend.
  FigurePage(const Scene& scene, AxesKind axes, const Footer& footer);

  Size size;     ///< In pixels, like `picture`.
  double pixel;  ///< In millimetres, like the rest.
  Colour paper;
  TextStyle style;
  Tile picture;
  double margin_below = 0;  ///< Between the picture and the footer.

  double width() const { return size.width * pixel; }
  double height() const { return size.height * pixel; }
  PageBox picture_box() const;
};

}  // namespace scarp
