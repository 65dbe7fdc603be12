// Invented rock, plants and snow under a physical sky: a look's layers on a plane, and biomes on a planet.
#include "scarp/render/surfaces/layered_cover.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/planet_cover.hpp"

namespace scarp::styles {
namespace {

constexpr double usual_rivers = 0.55;
constexpr double planet_rivers = 0.9;
constexpr double usual_lakes = 0.4;
constexpr double planet_lakes = 0.15;  // Rivers have long since drained most hollows that large.
constexpr double landscape_sun = 27;   // Degrees. Any lower, and cloud is dull and half the valleys are dark.
constexpr double landscape_haze = 1.35;  // With less, the horizon under a low sun turns from rose to mustard.
constexpr double usual_ice = 0.06;
constexpr double least_clarity = 1e-4;  // That `water.clarity` takes.

std::unique_ptr<Surface> make_natural(const SurfaceSettings& settings, const Substrate& substrate) {
  return substrate.field ? make_surface<LayeredCover>(settings, substrate)
                         : make_surface<PlanetCover>(settings, substrate);
}

/// A look brings its climate, its trees and its water.
void set_look_defaults(PictureSettings& settings, const SceneFacts& facts, const LookEntry& look) {
  settings.surface.treeline = look.treeline;
  settings.surface.snowline = look.snowline;
  settings.forest = look.forest;
  if (!facts.view.is_outdoors()) return;
  settings.water.waves = look.waves;
  if (settings.view.base == Base::landscape) {
    settings.sun.elevation = landscape_sun;
    settings.sky.haze = landscape_haze;
  }
  if (settings.view.base == Base::block) return;  // Its cut side needs clear, bright water to read as water.
  settings.water.colour = look.water;
  settings.water.clarity =
      std::max(look.clarity / (settings.view.span.value_or(usual_span) / 2), least_clarity);
}

void set_natural_defaults(PictureSettings& settings, const SceneFacts& facts) {
  const LookEntry& look = look_entry(settings.surface.look);
  if (facts.domain == Domain::sphere) settings.ice.coverage = usual_ice;
  if (facts.view.viewing == Viewing::from_space) settings.image.background.colour = rgb(0x000000);
  if (facts.domain == Domain::plane && !facts.is_planet) set_look_defaults(settings, facts, look);
  if (!facts.view.is_diagram) {
    settings.surface.detail = SurfaceSettings::usual_detail;
    settings.water.rivers = facts.is_planet ? planet_rivers : usual_rivers;
    settings.water.lakes = facts.is_planet ? planet_lakes : usual_lakes;
  }
  if (!look.is_dry) return;
  // With no air, the sky is black, and only a faint light keeps the shadows from being so.
  settings.sky = {.model = SkyModel::uniform, .radiance = 0.004};
  settings.sun.irradiance = 5.5;
  settings.water.rivers = settings.water.lakes = 0;
  settings.ice.coverage = look.ice;
}

KeyUses natural_key_uses(const PictureSettings& settings, const SceneFacts& facts) {
  const bool is_dry = look_entry(settings.surface.look).is_dry;
  return {
      reads({"surface.look", "water.rivers", "water.lakes"}),
      ignores_if(is_dry, "this surface.look has no air", {"clouds", "mist", "sky.haze"}),
      reads_if(!facts.is_planet, "a planet takes its cover from its climate",
               {"surface.treeline", "surface.snowline", "surface.rock", "forest"}),
      ignores_if(facts.is_planet, "a planet has a size of its own", {"view.span"}),
      reads_if(!facts.is_planet || is_dry, "only an airless or martian planet has layers", {"surface.layer"}),
      reads_if(facts.view.is_outdoors() || facts.is_planet, "it is for a mountain view or a planet",
               {"surface.detail"}),
      reads_if(bears_trees(settings.surface), "no layer of the ground has `trees`", {"forest"}),
      reads_if(settings.forest.density > 0, "forest.density is 0",
               {"forest.height", "forest.conifers", "forest.needles", "forest.leaves"})};
}

}  // namespace

StyleEntry natural() {
  return {.name = "natural",
          .summary = "rock, plants and snow",
          .enumerator = Style::natural,
          .keys = {natural_key_uses},
          .invents = true,
          .has_shining_seas = true,
          .map_gain = 1.6f,     // Real ground is darker than a page should be.
          .globe_aspect = 1.5,  // A planet stands in space, as a scene.
          .globe_ink = {Rgb(0.5f), 0.55f},
          .map_ink = {Rgb(0.8f), 0.3f},
          .set_defaults = set_natural_defaults,
          .make = make_natural};
}

}  // namespace scarp::styles
