#pragma once

namespace scarp {

/// How a point lies in invented relief.
struct Lie {
  static constexpr float usual_scree = 0.68f;

  float crease = 0;  ///< 1 in a gully, and −1 on a rib.
  float stone = 0;   ///< 1 on a boulder.
  float burial = 0;  ///< 1 deep under the mantle of loose rock, soil and snow, and −1 well clear of it.
  float scree = 0;   ///< On a cone of it: about 1 where it is fresh, and less toward the toe.
};

}  // namespace scarp
