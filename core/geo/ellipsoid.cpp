#include "scarp/core/geo/ellipsoid.hpp"

#include <Imath/ImathVec.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scarp/core/geo/crs_transform.hpp"

namespace scarp {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// A survey grid is true to a fraction of this, and its users expect its round cell size.
constexpr double scale_tolerance = 0.01;

using Vector = Imath::V3d;

/// Angles are in radians.
class Ellipsoid {
 public:
  explicit Ellipsoid(OGRSpatialReferenceH crs)
      : equatorial_(OSRGetSemiMajor(crs, nullptr)),
        eccentricity_squared_(1 - std::pow(OSRGetSemiMinor(crs, nullptr) / equatorial_, 2)) {}

  CellSize metres_per_radian(double latitude) const {
    return {normal_radius(latitude) * std::cos(latitude),
            normal_radius(latitude) * (1 - eccentricity_squared_) / squash(latitude)};
  }

  /// From the planet's centre, with z towards the north pole.
  Vector position(MapPoint at) const {
    const double radius = normal_radius(at.y);
    return {radius * std::cos(at.y) * std::cos(at.x), radius * std::cos(at.y) * std::sin(at.x),
            radius * (1 - eccentricity_squared_) * std::sin(at.y)};
  }

  /// The straight line between two places, which holds at a pole and across the dateline.
  double chord(MapPoint first, MapPoint second) const {
    const auto ring = [&](MapPoint at) { return normal_radius(at.y) * std::cos(at.y); };
    const auto rise = [&](MapPoint at) {
      return normal_radius(at.y) * (1 - eccentricity_squared_) * std::sin(at.y);
    };
    const double turn = second.x - first.x;
    return std::hypot(ring(second) * std::cos(turn) - ring(first), ring(second) * std::sin(turn),
                      rise(second) - rise(first));
  }

 private:
  double squash(double latitude) const { return 1 - eccentricity_squared_ * std::pow(std::sin(latitude), 2); }
  double normal_radius(double latitude) const { return equatorial_ / std::sqrt(squash(latitude)); }

  double equatorial_;
  double eccentricity_squared_;
};

std::optional<CellSize> projected_scale(OGRSpatialReferenceH crs, MapPoint at) {
  std::array<Point, 3> ends = {{{at.x, at.y}, {at.x + 1, at.y}, {at.x, at.y + 1}}};
  CrsTransform(horizontal(crs).get(), own_degrees(crs).get()).forward(ends);
  const auto place = [&](int end) {
    return MapPoint{ends[end].x * radians_per_degree, ends[end].y * radians_per_degree};
  };
  const Ellipsoid ellipsoid(crs);
  const CellSize scale{ellipsoid.chord(place(0), place(1)), ellipsoid.chord(place(0), place(2))};
  return std::isfinite(scale.east + scale.north) ? std::optional(scale) : std::nullopt;
}

}  // namespace

CellSize ground_metres_per_unit(OGRSpatialReferenceH crs, MapPoint at) {
  if (OSRIsGeographic(crs) != 0) {
    const double radians = OSRGetAngularUnits(crs, nullptr);
    const CellSize metres = Ellipsoid(crs).metres_per_radian(at.y * radians);
    return {metres.east * radians, metres.north * radians};
  }
  const double unit = OSRGetLinearUnits(horizontal(crs).get(), nullptr);
  const auto ground = OSRIsProjected(crs) != 0 ? projected_scale(crs, at) : std::nullopt;
  const bool is_true = !ground || std::max(std::abs(ground->east / unit - 1),
                                           std::abs(ground->north / unit - 1)) <= scale_tolerance;
  return is_true ? CellSize{unit, unit} : *ground;
}

std::vector<GroundCell> ground_cells(OGRSpatialReferenceH crs, std::span<const MapPoint> points,
                                     MapPoint step) {
  // Differences over a few metres are far above rounding and far below any curvature.
  const double reach = OSRIsGeographic(crs) != 0 ? 1e-5 : 1 / OSRGetLinearUnits(crs, nullptr);
  std::vector<Point> ends;
  for (const auto [x, y] : points)
    ends.insert(ends.end(), {{x - reach, y}, {x + reach, y}, {x, y - reach}, {x, y + reach}});
  CrsTransform(crs, own_degrees(crs).get()).forward(ends);
  const Ellipsoid ellipsoid(crs);
  const auto side = [&](std::size_t from, double length) {
    const auto end = [&](std::size_t i) {
      return ellipsoid.position({ends[i].x * radians_per_degree, ends[i].y * radians_per_degree});
    };
    return (end(from + 1) - end(from)) * length / (2 * reach);
  };
  std::vector<GroundCell> cells;
  for (std::size_t i = 0; i < ends.size(); i += 4) {
    const Vector right = side(i, step.x);
    const Vector up = side(i + 2, step.y);
    const double height = std::sqrt(up.dot(up));
    const double skew = right.dot(up) / height;
    const double width = std::sqrt(right.dot(right) - skew * skew);
    // North is the way in which the ground rises along the planet's axis.
    cells.push_back({width > 0 ? width : NAN,
                     height,
                     skew,
                     {(right[2] - skew * up[2] / height) / width, up[2] / height}});
  }
  return cells;
}

bool has_degree_axes(OGRSpatialReferenceH crs) {
  return OSRIsGeographic(crs) != 0 &&
         std::abs(OSRGetAngularUnits(crs, nullptr) / radians_per_degree - 1) < 1e-6;
}

std::optional<DegreeScale> degree_scale_of(OGRSpatialReferenceH crs) {
  const char* method = OSRGetAttrValue(crs, "PROJECTION", 0);
  if (!method || !(EQUAL(method, SRS_PT_EQUIRECTANGULAR) || EQUAL(method, "Plate_Carree")))
    return std::nullopt;
  const auto parameter = [&](const char* name) { return OSRGetNormProjParm(crs, name, 0, nullptr); };
  const double north = 1 / (OSRGetSemiMajor(crs, nullptr) * radians_per_degree);  // Degrees a metre.
  const double east = north / std::cos(parameter(SRS_PP_STANDARD_PARALLEL_1) * radians_per_degree);
  const double unit = OSRGetLinearUnits(crs, nullptr);
  return DegreeScale{{parameter(SRS_PP_CENTRAL_MERIDIAN) - east * parameter(SRS_PP_FALSE_EASTING),
                      parameter(SRS_PP_LATITUDE_OF_ORIGIN) - north * parameter(SRS_PP_FALSE_NORTHING)},
                     {east * unit, north * unit}};
}

}  // namespace scarp
