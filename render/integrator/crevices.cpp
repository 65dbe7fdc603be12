#include "scarp/render/integrator/crevices.hpp"

namespace scarp {
namespace {

constexpr float crevice_reach = 25;   // Metres.
constexpr float skyward_lean = 0.6f;  // Most of the light comes from above.
// The shares of it that come by a blocked ray, off the rock, and by an open one. The second is above 1, since
// the bounced rays have already lost what the slope itself hides.
constexpr float blocked_light = 0.25f;
constexpr float open_light = 1.5f;

}  // namespace

void shade_crevices(const TracedPlane& world, Packet<SurfaceInteraction>& sights, const Packet<Rgb>& sunlight,
                    SamplePacket& samples) {
  const auto is_wanted = [&](int lane) {
    return sights[lane] && sights[lane]->point.is_bedrock && !sights[lane]->water && sunlight[lane] == Rgb(0);
  };
  int first = 0;
  while (first < samples.count && !is_wanted(first)) ++first;
  if (first == samples.count) return;
  Packet<Ray> rays;
  for (int lane = first; lane < samples.count; ++lane) {
    if (!is_wanted(lane)) continue;
    const DiffusePoint& point = sights[lane]->point;
    const Vec2 pick = samples.in_lane(lane).stratified(Dimension::ripple);  // Rock has no other use for it.
    const Frame frame = Frame::around(unit(point.normal + zenith * skyward_lean));
    rays[lane] = Ray{point.origin, frame.to_world(cosine_direction(on_circle(pick.x), pick.y))};
  }
  const auto blocked = world.mesh().occluded(rays, crevice_reach / world.land().metres_per_unit());
  for (int lane = first; lane < samples.count; ++lane) {
    if (rays[lane]) sights[lane]->point.sky_visibility *= blocked[lane] ? blocked_light : open_light;
  }
}

}  // namespace scarp
