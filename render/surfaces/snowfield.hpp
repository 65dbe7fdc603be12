// Where snow lingers, and what marks its surface.
#pragma once

#include "scarp/render/surfaces/footfall.hpp"
#include "scarp/render/surfaces/site.hpp"

namespace scarp {

/// In steps of a margin. Snow lingers far down the gullies that avalanches have filled, though not by the
/// sea. The little that a cliff's ledges hold is the first to melt.
float snow_tongue(const Site& at);

/// In steps of a margin: how much steeper it lies, wedged in a gully.
float couloir_hold(const Site& at);

/// Multiplies the albedo, some steps `inside` the edge of the snow. That is thin and dirty, the turf that
/// it has just left is dead, and stones are wet. The last two arguments are their shares of the ground.
Rgb thaw_tone(const Site& at, float inside, float snow, float turf);

struct SnowMarks {
  Rgb tone{1};  ///< Multiplies the albedo.
  Vec2 tilt{0};
};

/// Crevasses, firn and fallen dirt, on the share of the ground that is `snow`. Only well `inside` its edge is
/// it ice.
SnowMarks snow_marks(const Site& at, const Footfall& ground, float snow, float inside);

}  // namespace scarp
