#pragma once

namespace scarp {

/// How a point lies in invented relief.
struct Lie {
  float crease = 0;  ///< 1 in a gully, and −1 on a rib.
  float stone = 0;   ///< 1 on a boulder.
  float burial = 0;  ///< 1 deep under the mantle of loose rock, soil and snow, and −1 well clear of it.
};

}  // namespace scarp
