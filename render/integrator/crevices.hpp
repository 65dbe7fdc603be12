// Bounced rays meet only the bare terrain. Short rays find what invented rock hides of their light.
#pragma once

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/world/traced_plane.hpp"

namespace scarp {

/// Changes the `sky_visibility` of craggy points that have no `sunlight`, which would outshine the change.
void shade_crevices(const TracedPlane& world, Packet<SurfaceInteraction>& sights, const Packet<Rgb>& sunlight,
                    SamplePacket& samples);

}  // namespace scarp
