// How a figure's printed size is shared between its picture, its margins and its legend.
#pragma once

#include <string>

#include "scarp/core/error.hpp"
#include "scarp/render/marks/legend.hpp"
#include "scarp/render/maths/tiles.hpp"

namespace scarp {

/// Refuses an `image.size` that cannot hold the figure.
struct TooLittleRoom : Error {
  explicit TooLittleRoom(const std::string& message) : Error(Kind::refused, message) {}
};

struct PageSetup {
  Size size;  ///< In pixels.
  double dpi = 0;
  Colour paper;
  std::string font;
  std::optional<double> font_size;  ///< Points.
  bool shows_sky = false;           ///< Behind the terrain, in place of paper.
};

/// In ems.
struct Margins {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

/// The line under a figure.
struct Footer {
  std::string notes;

  void add_note(const std::string& note) { notes += (notes.empty() || note.empty() ? "" : " · ") + note; }
};

/// The room that marks ask for.
struct PageRequest {
  Margins margins;
  Footer footer;
  std::vector<LegendItem> legend;
  std::optional<Bounds> reach;  ///< The z of marks that are off the ground, for a camera to frame.
};

struct FigurePage {
  /// Refuses a figure that is too small for its legend.
  FigurePage(const PageSetup& setup, PageRequest wanted);

  Size size;     ///< In pixels, like `picture`.
  double pixel;  ///< In millimetres, like the rest.
  Colour paper;
  TextStyle style;
  bool shows_sky;
  PageRequest request;
  Tile picture;

  double width() const { return size.width * pixel; }
  double height() const { return size.height * pixel; }
  PageBox picture_box() const;

  /// Draws the legend on and round `shown`, the part of the picture that is filled. Returns how many of its
  /// items found no room.
  int draw_legend(MarkCanvas& canvas, const PageProjector& projector, const PageBox& shown) const;

 private:
  /// With the gaps on each side of it. Of no size if it is empty.
  Sketch strip(PagePosition side, const PageProjector* projector) const;
};

}  // namespace scarp
