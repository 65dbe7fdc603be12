// Map projections. This is all of the renderer that knows PROJ.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/geo/frame.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

std::vector<std::string> projection_names();

bool is_named_projection(const std::string& projection);

/// Whether it is an authority's code or WKT, which has axes and a part of the planet that it is meant for. A
/// name or a PROJ string only flattens the globe.
bool is_coordinate_system(const std::string& projection);

/// A named projection as a PROJ string about a region's centre. Any other stays as it is.
std::string regional_definition(const std::string& projection, LonLat centre);

/// Whether the map suits a 2:1 picture better than a square one.
bool is_wide_projection(const std::string& name);

/// Why a code or a PROJ string cannot draw a map; empty if it can.
std::optional<std::string> projection_fault(const std::string& definition);

/// The rectangle that a map fills, in the projection's own units.
struct MapExtent {
  Imath::V2d centre{0};
  Imath::V2d size{0};
};

/// For one thread at a time.
class Projection {
 public:
  /// Takes a name or a PROJ string.
  explicit Projection(const std::string& name);
  ~Projection();

  /// Maps that have no edge, such as Mercator's, are cut where they cease to be useful.
  MapExtent extent() const;

  /// Whether 0° N 0° E is at the middle of the map.
  bool is_centred() const;

  /// The direction shown at a place on the map, with x toward 0° N 0° E and z north. Empty off the map.
  std::optional<Vec3> direction_at(const Imath::V2d& place) const;

  /// Its inverse.
  std::optional<Imath::V2d> place_of(const Vec3& direction) const;

 private:
  struct Proj;
  std::unique_ptr<Proj> proj_;
};

}  // namespace scarp
