// The light in a thick cloud. The sun's beam is followed straight in, and what it loses then diffuses: the
// delta-Eddington equations are solved once on the cloud's own lattice, with Marshak's condition at its
// surface.
#pragma once

#include "scarp/render/media/billows.hpp"
#include "scarp/render/media/volume.hpp"

namespace scarp {

/// Places are in cells of the lattice, which repeats sideways. Optical depths are the scaled ones.
class CloudLight {
 public:
  struct Body {
    Voxels inside;  ///< How far inside the surface each cell is. The lowest and highest layers are outside.
    Vec3 cell;      ///< Its size.
    float extinction;  ///< Scaled, and the same all through.
    float reach;       ///< Of its shadows.
  };

  /// `sun` is the direction toward it.
  CloudLight(const Body& body, const Vec3& sun);

  float sun_depth(const Vec3& place) const { return sun_depth_.at(place); }

  /// These two add up to `Illumination::sun`, for a ray that is going along `direction`.
  float direct(float sun_depth, const Vec3& direction) const;
  float diffuse(const Vec3& place) const;

  float sky(const Vec3& place) const { return sky_.at(place); }

 private:
  Vec3 sun_;
  Voxels sun_depth_;
  Voxels fluence_;  ///< Of the sun's scattered light, from all directions together.
  Voxels sky_;
};

}  // namespace scarp
