// Names beside the places that they stand for.
#pragma once

#include <string>
#include <vector>

#include "scarp/render/marks/mark_canvas.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// The most letters in a label, a title or a unit.
inline constexpr int max_label_letters = 1000;

struct Callout {
  std::string text;
  std::vector<Point> anchors;  ///< On the page. It points to the first that has room.
  double clearance = 0;        ///< The radius of the dot there.
  Colour colour = black_ink;
  bool stands_off = false;           ///< It has a leader even where it would fit beside its anchor.
  std::optional<PagePosition> side;  ///< Of its anchor. If unset, any.
};

/// Sets it in the nearest free room within `bounds`, with a leader if that is not beside its anchor. False
/// if there is none.
bool place_callout(MarkCanvas& canvas, const Callout& callout, const PageBox& bounds);

/// Black or white, whichever has the more contrast with it.
Colour halo_for(Colour colour);
Pen dot_pen(double radius, Colour colour);

/// Takes its room too.
void draw_dot(MarkCanvas& canvas, Point at, double radius, Colour colour);

}  // namespace scarp
