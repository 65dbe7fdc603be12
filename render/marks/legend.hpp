// Bars, keys, arrows and labels that stand in a corner of the picture or beside it, and their one layout.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scarp/render/marks/bars.hpp"
#include "scarp/render/marks/mark_canvas.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class PageProjector;

inline constexpr double bar_overhang_ems = 1.5;  ///< Of its last number.

/// What an item is drawn for.
struct LegendRoom {
  PagePosition position;
  TextStyle style;
  double width;  ///< The most that it may take. For a bar, its length.
  /// Null while the page is shared out. An item at a side must have its size even then.
  const PageProjector* projector = nullptr;

  bool is_row() const { return position == PagePosition::top || position == PagePosition::bottom; }
  bool is_corner() const { return position < PagePosition::top; }
};

struct LegendItem {
  /// In their order. In a corner, a drawing stands on the picture, and the rest on paper.
  enum class Kind { label, drawing, scale, bar, key, entry };

  PagePosition position = PagePosition::bottom;
  Kind kind = Kind::drawing;
  std::function<Sketch(const LegendRoom&)> draw;  ///< On a page of its own size. Of no width, it is left out.
};

LegendItem bar_item(ColourBar bar, PagePosition position);

enum class Flow { rows, columns };

/// In centred rows no wider than `limit`, or in columns no taller. `gap` is across and down.
Sketch packed(const std::vector<Sketch>& parts, Flow flow, double limit, Point gap);

/// Wrapped to `width`, on a page that just holds it.
Sketch text_block(const std::string& words, const TextStyle& style, double width);

/// Adds `part` with its top left corner at `corner`.
void place(Sketch& page, const Sketch& part, Point corner);

/// The items of one side. `length` is along it, and `room.width` the figure's.
Sketch side_strip(const std::vector<LegendItem>& items, LegendRoom room, double length);

/// Draws the items of all four corners of `picture`, and takes their room. Returns how many found none.
int draw_corners(MarkCanvas& canvas, const std::vector<LegendItem>& items, LegendRoom room,
                 const PageBox& picture);

}  // namespace scarp
