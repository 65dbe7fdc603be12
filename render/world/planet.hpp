// A spherical terrain with its sea, ice and colouring: what globes and world maps both draw.
#pragma once

#include <memory>
#include <optional>

#include "scarp/render/shapes/planet_detail.hpp"
#include "scarp/render/world/coat.hpp"

namespace scarp {

/// Meridians and parallels.
struct Graticule {
  float step = 0;   ///< Radians; 0 for none.
  float width = 1;  ///< Pixels.

  /// The share of a pixel that the lines cover.
  float cover(const Vec3& direction, const PixelSteps& steps) const;
};

class Planet {
 public:
  struct Ground {
    Rgb albedo;
    Vec3 normal;
    bool is_water;
  };

  struct Relief {
    float summit;                                ///< The greatest height there is.
    float shading = 1;                           ///< How much steeper its slopes are shaded than they are.
    std::shared_ptr<const PlanetDetail> detail;  ///< Null for none.
  };

  /// `ice` is the field of `polar_ice`, or null.
  Planet(Ball ball, Coat coat, std::shared_ptr<const Grid<float>> ice, Graticule graticule, Relief relief);

  const Ball& ball() const { return ball_; }
  const Coat& coat() const { return coat_; }
  const Graticule& graticule() const { return graticule_; }
  float highest_radius() const { return highest_radius_; }

  /// Empty over a hole.
  std::optional<Ground> ground(const Vec3& direction, const PixelSteps& steps) const;

 private:
  Ball ball_;
  Coat coat_;
  std::shared_ptr<const Grid<float>> ice_;
  Graticule graticule_;
  Relief relief_;
  float highest_radius_;
  HeightRange land_;
  double altitude_per_height_;
};

}  // namespace scarp
