// A plane or a planet from above, with hill shading, in any projection.
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/views/maps.hpp"

namespace scarp::views {
namespace {

KeyUses map_key_uses(const PictureSettings& settings, const SceneFacts& facts) {
  const bool is_traced = settings.view.shadows && !facts.is_planet;
  const std::string untraced = "a map is not path-traced unless it has view.shadows";
  const bool can_turn = facts.is_planet && !(facts.projection && is_coordinate_system(*facts.projection));
  return {reads({"view.projection", "view.shading"}),
          reads_if(!is_traced, "shadows are cast by one sun", {"view.multidirectional"}),
          reads_if(!facts.is_planet, "it is for a map of a plane", {"view.shadows"}),
          reads_if(facts.is_planet, "it is for a globe or a map of a planet", {"ice"}),
          reads_if(can_turn, "it is for a globe, or a map of a planet that is in no coordinate system",
                   {"view.latitude", "view.longitude"}),
          reads_if(is_traced, untraced, tracing_keys()),
          reads_if(is_traced, untraced, {"view.normals"})};
}

void set_map_defaults(PictureSettings& settings, const SceneFacts& facts) {
  settings.sun.azimuth = 315;
  settings.sun.elevation = 45;
  // Its x and y are measured from a centre that scarp chose, and would tell a reader nothing.
  if (!facts.is_planet && facts.projection && is_named_projection(*facts.projection))
    settings.legend.coordinates = AxisCoordinates::degrees;
}

std::unique_ptr<View> make_map(const ViewPlan& plan, const World& world) {
  if (world.is_planet()) return world_map(plan, world);
  return plan.casts_shadows ? traced_map(plan, world, MapLight::levelled) : shaded_map(plan, world);
}

}  // namespace

ViewEntry map() {
  return {.name = "map",
          .summary = "from above, with hill shading",
          .enumerator = ViewKind::map,
          .traits = {Viewing::overhead},
          .keys = {map_key_uses},
          .set_defaults = set_map_defaults,
          .make = make_map};
}

}  // namespace scarp::views
