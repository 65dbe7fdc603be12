// How a figure's printed size is shared between its picture, its margins and its footer.
#pragma once

#include <string>

#include "scarp/render/marks/footer.hpp"
#include "scarp/render/maths/tiles.hpp"

namespace scarp {

struct PageSetup {
  Size size;  ///< In pixels.
  double dpi = 0;
  Colour paper;
  std::string font;
  std::optional<double> font_size;  ///< Points.
};

/// In ems.
struct Margins {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

/// The room that marks ask for.
struct PageRequest {
  Margins margins;
  Footer footer;
};

struct FigurePage {
  /// Refuses a figure that is too small for its legend.
  FigurePage(const PageSetup& setup, PageRequest request);

  Size size;     ///< In pixels, like `picture`.
  double pixel;  ///< In millimetres, like the rest.
  Colour paper;
  TextStyle style;
  Footer footer;
  Tile picture;
  double margin_below = 0;  ///< Between the picture and the footer.

  double width() const { return size.width * pixel; }
  double height() const { return size.height * pixel; }
  PageBox picture_box() const;
};

}  // namespace scarp
