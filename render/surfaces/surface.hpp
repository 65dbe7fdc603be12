// What the ground looks like, near and from afar. An altitude here runs from 0 at the shore, or the lowest
// point, to 1 at the summit.
#pragma once

#include <span>

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/media/underlay.hpp"
#include "scarp/render/shapes/lie.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"
#include "scarp/render/surfaces/water.hpp"

namespace scarp {

/// A point of a plane's ground that is to be coloured.
struct ShadingPoint {
  Vec3 position;
  Vec2 source;  ///< Where it lies on the height field; beyond the edge, the point that it is modelled on.
  Vec3 normal;
  float footprint;  ///< The width that one pixel covers there.
  Lie lie;
  float painted = 1;  ///< The share of a forest here that is only a colour, since no shapes stand for it.
  Vec3 to_eye = zenith;
};

/// The same on a planet, where lengths are radians.
struct PlanetShadingPoint {
  Vec3 direction;
  SphericalUv uv;
  float altitude;
  float footprint;
  float slope = 0;  ///< Of the altitude.
  float crease = 0;
  float massif = 0;  ///< 0 in a basin, and 1 in mountains.
};

/// The trees that grow at a point.
struct Stand {
  float density = 0;  ///< As a share of the densest forest.
  float stature = 1;  ///< As a share of a well-grown tree's height.
  float conifers = 1;
  float tone = 1;   ///< Lightens or darkens their colour.
  float grass = 0;  ///< The share of the ground below that has tufts, and their albedo.
  Rgb turf{0};
  float age = 0.5f;  ///< These four run from 0 to 1.
  float wetness = 0.5f;
  float shore = 0;     ///< How near it is to the water.
  float exposure = 0;  ///< To wind, on a crest.

  float thicket = 0;  ///< The share of the places that no tree takes that have a bush.

  /// The shares that trees of open ground, and of dry ground, take from the rest.
  float pioneers() const { return 0.12f + 0.7f * smoothstep(0.4f, 0.1f, age); }
  float dryness() const { return 0.85f * smoothstep(0.42f, 0.12f, wetness); }
};

/// The shares of the ground at a point that can hold pieces of rock. Snow and sand make up the rest.
struct Stoniness {
  float bedrock = 0;
  float rubble = 0;
  float soil = 0;
};

struct ShadingSample {
  Rgb albedo;
  Vec3 normal;
  float sky_visibility = 1;  ///< The share of the sky's light that trees and crevices let through.
  bool is_bedrock = false;
};

/// A surface need only say `from_afar` and `cut_face`; the rest follow unless it knows better.
class Surface {
 public:
  virtual ~Surface() = default;

  /// The mean albedo, for ground that is seen only by the light it bounces.
  virtual Rgb from_afar(float altitude, const Vec3& normal) const = 0;

  /// A block's wall, `depth` below the ground.
  virtual Rgb cut_face(const Vec3& position, float depth) const = 0;

  virtual ShadingSample near(const ShadingPoint& point, float altitude) const {
    return {from_afar(altitude, point.normal), point.normal};
  }

  /// Sets the share of the ground that each of its layers takes, and after those the share under trees.
  virtual void cover_shares(const ShadingPoint& /*point*/, float /*altitude*/,
                            std::span<float> /*shares*/) const {}

  virtual Stand stand(const ShadingPoint& /*point*/, float /*altitude*/) const { return {}; }

  virtual Stoniness stoniness(const ShadingPoint& /*point*/, float /*altitude*/) const { return {}; }

  virtual Rgb on_planet(const PlanetShadingPoint& point) const { return from_afar(point.altitude, zenith); }

  virtual Underlay underlay(const Vec3& /*direction*/) const { return {}; }

  /// The sea on a map or a planet, by its depth as a share of the terrain's whole range.
  virtual Rgb sea_from_above(const Water& water, float depth) const {
    constexpr float shelf_scale = 0.2f;  // A chart's shelves are wider than real ones.
    return blend(water.colour(), chart_shallows, luminance(water.transmittance(shelf_scale * depth)));
  }

  /// The colours that stand for height, if any do.
  virtual std::optional<ColourBar> bar() const { return std::nullopt; }

  /// The sea's colour over a floor at that height, if it is among those.
  virtual std::optional<Rgb> under_sea(double /*height*/) const { return std::nullopt; }

  static constexpr Rgb chart_shallows{0.56f, 0.76f, 0.86f};
};

}  // namespace scarp
