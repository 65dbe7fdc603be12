#include "scarp/core/geo/crs.hpp"

#include <fmt/core.h>
#include <ogr_spatialref.h>

#include <cmath>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

/// Every ellipsoid of one planet is within this share of any other; Venus is 5% smaller than the Earth.
constexpr double radius_tolerance = 0.01;

CrsHandle east_first(OGRSpatialReferenceH crs) {
  OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
  return CrsHandle(crs);
}

std::string taken(char* text) {
  const GdalHandle<VSIFree> owner(text);
  return text ? text : "";
}

}  // namespace

CrsHandle parse_crs(const std::string& text) {
  CrsHandle crs = east_first(OSRNewSpatialReference(nullptr));
  // The limitations keep it from taking the text as a file or an address.
  if (OGRSpatialReference::FromHandle(crs.get())->SetFromUserInput(
          text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE) {
    refuse(fmt::format("'{:.200}' is not a coordinate system; write one as EPSG:32632, as WKT or for PROJ",
                       text));
  }
  return crs;
}

std::string wkt_of(OGRSpatialReferenceH crs) {
  char* text = nullptr;
  const char* options[] = {"FORMAT=WKT2_2019", nullptr};
  if (crs) OSRExportToWktEx(crs, &text, options);
  return taken(text);
}

CrsHandle horizontal(OGRSpatialReferenceH crs) {
  CrsHandle flat = east_first(OSRClone(crs));
  if (OSRGetAxesCount(crs) > 2) OSRDemoteTo2D(flat.get(), nullptr);
  return flat;
}

bool counts_downward(OGRSpatialReferenceH crs) {
  OGRAxisOrientation way = OAO_Other;
  if (OSRGetAxesCount(crs) > 2) OSRGetAxis(crs, nullptr, 2, &way);
  return way == OAO_Down;
}

bool lies_on_a_planet(OGRSpatialReferenceH crs) {
  return OSRIsGeographic(crs) != 0 || OSRIsProjected(crs) != 0;
}

bool share_a_planet(OGRSpatialReferenceH first, OGRSpatialReferenceH second) {
  return std::abs(OSRGetSemiMajor(first, nullptr) / OSRGetSemiMajor(second, nullptr) - 1) < radius_tolerance;
}

CrsHandle own_degrees(OGRSpatialReferenceH crs) {
  CrsHandle degrees = east_first(OSRCloneGeogCS(horizontal(crs).get()));
  const double degree = CPLAtof(SRS_UA_DEGREE_CONV);
  if (std::abs(OSRGetAngularUnits(degrees.get(), nullptr) / degree - 1) > 1e-9) {
    OSRSetAngularUnits(degrees.get(), SRS_UA_DEGREE, degree);
  }
  return degrees;
}

CrsHandle usual_degrees(OGRSpatialReferenceH crs) {
  CrsHandle earth = parse_crs(SRS_WKT_WGS84_LAT_LONG);
  return share_a_planet(crs, earth.get()) ? std::move(earth) : own_degrees(crs);
}

std::string short_name(OGRSpatialReferenceH crs) {
  const auto code_of = [](OGRSpatialReferenceH system) {
    const char* authority = OSRGetAuthorityName(system, nullptr);
    const char* code = OSRGetAuthorityCode(system, nullptr);
    return authority && code ? fmt::format("{}:{}", authority, code) : "";
  };
  const CrsHandle flat = horizontal(crs);
  if (std::string code = code_of(flat.get()); !code.empty()) return code;
  // A .prj file spells a system out, and gives no code.
  if (OSRIsGeographic(flat.get()) != 0 && OSRAutoIdentifyEPSG(flat.get()) == OGRERR_NONE &&
      !code_of(flat.get()).empty())
    return code_of(flat.get());
  constexpr int same_but_for_name = 70;
  const CrsHandle match(OGRSpatialReference::FromHandle(flat.get())->FindBestMatch(same_but_for_name));
  if (std::string code = match ? code_of(match.get()) : ""; !code.empty()) return code;
  char* text = nullptr;
  OSRExportToProj4(flat.get(), &text);
  const std::string proj = taken(text);
  return proj.empty() ? wkt_of(flat.get()) : proj;
}

bool is_same_map(const std::string& first, const std::string& second) {
  if (first == second || first.empty() || second.empty()) return first == second;
  const GdalSession session;
  const CrsHandle a = horizontal(parse_crs(first).get());
  const CrsHandle b = horizontal(parse_crs(second).get());
  const char* options[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
  return OSRIsSameEx(a.get(), b.get(), options) != 0 || short_name(a.get()) == short_name(b.get());
}

std::string esri_wkt(const std::string& crs) {
  const GdalSession session;
  char* text = nullptr;
  const char* options[] = {"FORMAT=WKT1_ESRI", nullptr};
  OSRExportToWktEx(parse_crs(crs).get(), &text, options);
  const std::string wkt = taken(text);
  return wkt.empty() ? crs : wkt;
}

}  // namespace scarp
