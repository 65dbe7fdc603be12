#include "scarp/render/maths/projection.hpp"

#include <fmt/core.h>
#include <proj.h>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/reprojection.hpp"

namespace scarp {
namespace {

using Imath::V2d;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double half_turn = std::numbers::pi;

struct NamedProjection {
  const char* name;
  const char* proj;
  const char* latitude;  ///< The parameter that suits it to a region's latitude, if it has one.
  bool is_wide;
  double max_radius = endless;  ///< On a globe of radius 1.
  double max_coordinate = endless;
};

constexpr std::array<NamedProjection, 11> named_projections = {{
    {"equirectangular", "eqc", "lat_ts", true},
    {"mercator", "merc", "lat_ts", false, endless, half_turn},
    {"transverse-mercator", "tmerc", "lat_0", false, endless, half_turn},
    {"orthographic", "ortho", "lat_0", false},
    {"stereographic", "stere", "lat_0", false, 2},              // One hemisphere.
    {"gnomonic", "gnom", "lat_0", false, std::numbers::sqrt3},  // To 60° from the centre.
    {"lambert-azimuthal", "laea", "lat_0", false},
    {"mollweide", "moll", nullptr, true},
    {"sinusoidal", "sinu", nullptr, true},
    {"robinson", "robin", nullptr, true},
    {"equal-earth", "eqearth", nullptr, true},
}};

const NamedProjection* find_named(const std::string& name) {
  const auto* found =
      std::ranges::find_if(named_projections, [&](const auto& entry) { return name == entry.name; });
  return found == named_projections.end() ? nullptr : found;
}

}  // namespace

std::vector<std::string> projection_names() {
  std::vector<std::string> names;
  names.reserve(named_projections.size());
  for (const NamedProjection& entry : named_projections) names.emplace_back(entry.name);
  return names;
}

bool is_named_projection(const std::string& projection) { return find_named(projection) != nullptr; }

bool is_coordinate_system(const std::string& projection) {
  return !find_named(projection) && (projection.find("proj=") == std::string::npos ||
                                     projection.find("proj=longlat") != std::string::npos);
}

std::string regional_definition(const std::string& projection, LonLat centre) {
  const NamedProjection* named = find_named(projection);
  if (!named) return projection;
  constexpr double highest_parallel = 80;  // Of true scale on a cylinder, which has none at a pole.
  if (named->latitude && named->latitude == std::string_view("lat_ts"))
    centre.lat = std::clamp(centre.lat, -highest_parallel, highest_parallel);
  return fmt::format("+proj={} +lon_0={} {}", named->proj, centre.lon,
                     named->latitude ? fmt::format("+{}={}", named->latitude, centre.lat) : "");
}

bool is_wide_projection(const std::string& name) {
  if (const NamedProjection* named = find_named(name)) return named->is_wide;
  const V2d size = Projection(name).extent().size;
  return size.x > 1.4 * size.y;
}

std::optional<std::string> projection_fault(const std::string& definition) {
  try {
    if (is_coordinate_system(definition)) {
      const GdalSession session;
      parse_crs(definition);
    } else {
      const Projection trial(definition);
    }
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

struct Projection::Proj {
  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context{proj_context_create(),
                                                                       proj_context_destroy};
  std::unique_ptr<PJ, decltype(&proj_destroy)> operation{nullptr, proj_destroy};
  const NamedProjection* named = nullptr;

  std::optional<V2d> transformed(PJ_DIRECTION way, const V2d& from) const {
    const PJ_COORD to = proj_trans(operation.get(), way, proj_coord(from.x, from.y, 0, 0));
    return std::isfinite(to.xy.x + to.xy.y) ? std::optional(V2d(to.xy.x, to.xy.y)) : std::nullopt;
  }
};

Projection::Projection(const std::string& name) : proj_(std::make_unique<Proj>()) {
  PJ_CONTEXT* context = proj_->context.get();
  proj_log_level(context, PJ_LOG_NONE);
  proj_context_set_enable_network(context, 0);
  proj_->named = find_named(name);
  std::string definition = proj_->named ? std::string("+R=1 +proj=") + proj_->named->proj : name;
  // Strings copied from a catalogue name a reference system; without this word they name its projection.
  constexpr std::string_view as_system = "+type=crs";
  if (const std::size_t at = definition.find(as_system); at != std::string::npos)
    definition.erase(at, as_system.size());

  proj_->operation.reset(proj_create(context, definition.c_str()));
  PJ* operation = proj_->operation.get();
  if (!operation) {
    const char* cause = proj_context_errno_string(context, proj_context_errno(context));
    refuse(std::string("PROJ does not accept it: ") + (cause ? cause : "it is not a PROJ string"));
  }
  if (proj_angular_input(operation, PJ_FWD) == 0 || proj_angular_output(operation, PJ_FWD) != 0) {
    refuse("it does not project longitude and latitude onto a plane");
  }
  if (proj_pj_info(operation).has_inverse == 0)
    refuse("PROJ has no inverse for it, which drawing a map needs");
}

Projection::~Projection() = default;

MapExtent Projection::extent() const {
  std::array<std::vector<double>, 2> places;
  for (int latitude = -90; latitude <= 90; ++latitude) {
    for (int longitude = -180; longitude <= 180; ++longitude) {
      if (const auto place = proj_->transformed(PJ_FWD, V2d(longitude, latitude) * (half_turn / 180))) {
        for (const int axis : {0, 1}) places[axis].push_back((*place)[axis]);
      }
    }
  }
  if (places[0].size() < 4) refuse("it shows too little of the globe to draw");
  MapExtent extent;
  for (const int axis : {0, 1}) {
    V2d span;
    std::tie(span.x, span.y) = span_of_bulk(places[axis]);
    if (const NamedProjection* named = proj_->named) {
      span.y = std::min({std::ranges::max(places[axis]), named->max_radius, named->max_coordinate});
      span.x = -span.y;
    }
    extent.centre[axis] = (span.x + span.y) / 2;
    extent.size[axis] = span.y - span.x;
  }
  if (!(extent.size.x > 0 && extent.size.y > 0)) refuse("it flattens the globe to a line");
  return extent;
}

bool Projection::is_centred() const {
  constexpr double tolerance = 0.01;  // Of the map's size.
  const MapExtent map = extent();
  const std::optional<V2d> origin = place_of({1, 0, 0});
  return origin && (*origin - map.centre).length() < tolerance * map.size.length();
}

std::optional<Vec3> Projection::direction_at(const V2d& place) const {
  if (proj_->named && place.length() > proj_->named->max_radius) return std::nullopt;
  const std::optional<V2d> angles = proj_->transformed(PJ_INV, place);
  if (!angles || std::abs(angles->y) > half_turn / 2) return std::nullopt;
  // Off the map's edge PROJ wraps round instead of failing; only a true place comes back to itself.
  const std::optional<V2d> back = proj_->transformed(PJ_FWD, *angles);
  if (!back || (*back - place).length() > 1e-3 * place.length() + 1e-4) return std::nullopt;
  const double level = std::cos(angles->y);
  return Vec3(Imath::V3d(level * std::cos(angles->x), level * std::sin(angles->x), std::sin(angles->y)));
}

std::optional<V2d> Projection::place_of(const Vec3& direction) const {
  const Imath::V3d exact(direction);
  const std::optional<V2d> place = proj_->transformed(
      PJ_FWD, {std::atan2(exact.y, exact.x), std::atan2(exact.z, std::hypot(exact.x, exact.y))});
  return place && proj_->named && place->length() > proj_->named->max_radius ? std::nullopt : place;
}

}  // namespace scarp
