// Names beside the places that they stand for.
#pragma once

#include <string>
#include <vector>

#include "scarp/render/marks/board.hpp"

namespace scarp {

struct Callout {
  std::string text;
  std::vector<Point> anchors;  ///< On the page. It points to the first that has room.
  double clearance = 0;        ///< The radius of the dot there.
  Colour colour = black_ink;
  bool stands_off = false;  ///< It has a leader even where it would fit beside its anchor.
};

/// Sets it in the nearest free room within `bounds`, with a leader if that is not beside its anchor. False
/// if there is none.
bool place_callout(Board& board, const Callout& callout, const PageBox& bounds);

/// Black for a pale colour, and otherwise white.
Colour halo_for(Colour colour);
Pen spot_pen(double radius, Colour colour);

/// Takes its room too.
void draw_spot(Board& board, Point at, double radius, Colour colour);

}  // namespace scarp
