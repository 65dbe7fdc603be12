// The search for good cameras and suns on one world.
#pragma once

#include "scarp/render/views/view.hpp"

namespace scarp {

/// What a search may choose. The rest stays as the scene has it.
struct SearchSpace {
  bool azimuth = false;    ///< The camera's; on a globe, the longitude.
  bool elevation = false;  ///< The camera's; on a globe, the latitude.
  bool place = false;      ///< The camera may leave its orbit, and stand anywhere.
  bool aim = false;        ///< A camera that is off its orbit may look any way.
  bool sun_azimuth = false;
  bool sun_elevation = false;
};

struct Viewpoint {
  Value settings;  ///< What was chosen, as keys of a scene.
  float score;     ///< From 0 to 1.
};

/// At most `count`, best first, and unlike each other. There is always one.
std::vector<Viewpoint> best_viewpoints(const ViewPlan& plan, const WorldPlan& world, const Land& land,
                                       SearchSpace space, int count);

/// The same for a globe: its sides with the most coast.
std::vector<Viewpoint> best_sides(LonLat centre, const Planet& planet, SearchSpace space, int count);

}  // namespace scarp
