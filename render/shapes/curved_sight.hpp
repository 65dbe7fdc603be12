// What an eye's rays meet as they rise over a curved planet.
#pragma once

#include "scarp/render/maths/curvature.hpp"
#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

struct CurvedSight {
  Curvature curvature;
  Box extent;  ///< Of the mesh. A ray that sinks below it has gone into the sea.

  /// Each ray becomes the line of the chord on which it ends, and its hit lies along that.
  Packet<Hit> follow(const Mesh& mesh, Packet<Ray>& rays) const;
  std::optional<Hit> follow(const Mesh& mesh, Ray& ray) const;
};

}  // namespace scarp
