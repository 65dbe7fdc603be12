#include "scarp/core/features/vector_file.hpp"

#include <cpl_json.h>
#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <initializer_list>
#include <optional>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/names.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

using Names = std::vector<std::string>;

/// Text that is not UTF-8 comes from Windows.
std::string tidy_text(const char* text) {
  const std::unique_ptr<char, GdalRelease<VSIFree>> utf8(
      CPLIsUTF8(text, -1) != 0 ? CPLStrdup(text) : CPLRecode(text, "CP1252", CPL_ENC_UTF8));
  return CPLString(utf8.get()).Trim();
}

Names field_names(OGRLayerH layer) {
  OGRFeatureDefnH fields = OGR_L_GetLayerDefn(layer);
  Names names(OGR_FD_GetFieldCount(fields));
  for (int i = 0; std::string & name : names)
    name = tidy_text(OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, i++)));
  return names;
}

std::optional<int> find_field(const Names& names, std::initializer_list<std::string> wanted) {
  for (const std::string& name : wanted) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
    if (found != names.end()) return static_cast<int>(found - names.begin());
  }
  return std::nullopt;
}

std::vector<Point> vertices_of(OGRGeometryH line) {
  std::vector<Point> points(OGR_G_GetPointCount(line));
  for (int i = 0; Point & point : points) {
    point = {OGR_G_GetX(line, i), OGR_G_GetY(line, i)};
    if (!std::isfinite(point.x + point.y))
      refuse(fmt::format("it has a vertex at ({}, {})", point.x, point.y));
    ++i;
  }
  return points;
}

void add_ring(std::vector<Point> ring, bool is_hole, Feature& feature) {
  if (ring.size() < 3) return;
  ring.push_back(ring.front());
  if (is_clockwise(ring) == is_hole) std::ranges::reverse(ring);
  feature.rings.push_back(std::move(ring));
}

void add_geometry(OGRGeometryH geometry, Feature& feature) {
  if (!geometry || OGR_G_IsEmpty(geometry) != 0) return;
  if (OGR_G_HasCurveGeometry(geometry, 0) != 0) {
    const GdalHandle<OGR_G_DestroyGeometry> straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr));
    return add_geometry(straight.get(), feature);
  }
  const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
  if (type == wkbPoint) return feature.points.push_back(vertices_of(geometry).front());
  if (type == wkbLineString) return feature.lines.push_back(vertices_of(geometry));
  for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
    OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
    if (type == wkbPolygon || type == wkbTriangle) {
      add_ring(vertices_of(part), i > 0, feature);
    } else {
      add_geometry(part, feature);
    }
  }
}

/// The two columns of a table that hold its places.
class PlaceColumns {
 public:
  explicit PlaceColumns(const Names& names) : names_(names) {
    auto x = find_field(names, {"lon", "longitude", "long", "lng"});
    auto y = find_field(names, {"lat", "latitude"});
    in_degrees_ = x && y;
    if (!in_degrees_) {
      x = find_field(names, {"x", "easting", "east"});
      y = find_field(names, {"y", "northing", "north"});
    }
    if (!x || !y) {
      refuse(fmt::format("its first row must name columns lon and lat, x and y, or WKT; it has '{:.200}'",
                         fmt::format("{}", fmt::join(names, "', '"))));
    }
    x_ = *x;
    y_ = *y;
  }

  bool in_degrees() const { return in_degrees_; }

  /// A row with both left blank has none.
  void add_place(OGRFeatureH row, Feature& feature) {
    const bool is_blank = OGR_F_IsFieldSet(row, 1) == 0 && tidy_text(OGR_F_GetFieldAsString(row, 0)).empty();
    if (is_blank) return;
    if (OGR_F_IsFieldSet(row, std::max(x_, y_)) == 0)
      refuse(fmt::format("row {} ends before its {}", row_number(row), names_[std::max(x_, y_)]));
    const Point place{number(row, x_), number(row, y_)};
    if (std::isnan(place.x) && std::isnan(place.y)) return;
    if (!std::isfinite(place.x + place.y)) {
      refuse(fmt::format("row {} has no {}", row_number(row), names_[std::isfinite(place.x) ? y_ : x_]));
    }
    feature.points.push_back(place);
  }

  void refuse_if_ambiguous() const { marks_.refuse_if_ambiguous(); }

 private:
  static int row_number(OGRFeatureH row) { return static_cast<int>(OGR_F_GetFID(row)) + 1; }

  double number(OGRFeatureH row, int column) {
    const std::string& text = texts_.emplace_back(tidy_text(OGR_F_GetFieldAsString(row, column)));
    const std::optional<double> value = parse_number(text);
    if (!value)
      refuse(fmt::format("row {}, column {}: {}", row_number(row), names_[column], not_a_number(text)));
    if (!in_degrees_) marks_.see(text, row_number(row));
    return *value;
  }

  Names names_;
  int x_ = 0;
  int y_ = 0;
  bool in_degrees_ = false;
  std::deque<std::string> texts_;  ///< `marks_` keeps views of them.
  DecimalMarks marks_;
};

/// GDAL gives a GeoJSON feature no geometry both where it has none and where it has one that is wrong.
bool has_unread_geometry(OGRFeatureH row) {
  const char* text = OGR_F_GetNativeData(row);
  CPLJSONDocument json;
  return text && !OGR_F_GetGeometryRef(row) && json.LoadMemory(text) &&
         json.GetRoot().GetArray("geometry/coordinates").Size() > 0;
}

VectorLayer read_layer(OGRLayerH source, std::string_view driver, const FeatureOptions& options) {
  const Names names = field_names(source);
  const std::optional<int> name_field = find_field(names, {options.field});
  std::optional<PlaceColumns> columns;
  if (driver == "CSV" && OGR_L_GetGeomType(source) == wkbNone) columns.emplace(names);

  VectorLayer layer{.crs = wkt_of(OGR_L_GetSpatialRef(source))};
  if (columns && columns->in_degrees()) layer.crs = "EPSG:4326";
  if (!options.crs.empty()) layer.crs = options.crs;
  layer.in_degrees = !layer.crs.empty() && OSRIsGeographic(parse_crs(layer.crs).get()) != 0;
  layer.crs_is_assumed = layer.in_degrees && options.crs.empty() && driver.starts_with("GeoJSON");

  int count = 0;
  while (const GdalHandle<OGR_F_Destroy> row{OGR_L_GetNextFeature(source)}) {
    ++count;
    Feature feature;
    add_geometry(OGR_F_GetGeometryRef(row.get()), feature);
    if (columns) columns->add_place(row.get(), feature);
    if (feature.points.empty() && feature.lines.empty() && feature.rings.empty()) {
      if (has_unread_geometry(row.get()))
        refuse(fmt::format("the coordinates of its feature {} are not all numbers", count));
      continue;
    }
    if (name_field && !options.field.empty())
      feature.name = tidy_text(OGR_F_GetFieldAsString(row.get(), *name_field));
    layer.features.push_back(std::move(feature));
  }
  if (columns) columns->refuse_if_ambiguous();
  return layer;
}

std::vector<OGRLayerH> chosen_layers(const LocalDataset& dataset, const std::string& wanted) {
  std::vector<OGRLayerH> layers;
  Names names;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset.get()); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset.get(), i);
    const std::string& name = names.emplace_back(OGR_L_GetName(layer));
    // GPX gives each track and route a second time, as points.
    const bool is_repeat = dataset.driver() == "GPX" && name.ends_with("_points");
    if (wanted.empty() ? !is_repeat : name == wanted) layers.push_back(layer);
  }
  if (layers.empty() && !wanted.empty()) refuse(unknown_name("layer", wanted, names));
  return layers;
}

void require_field(const std::vector<OGRLayerH>& layers, const std::string& field) {
  Names all;
  for (OGRLayerH layer : layers) {
    for (const std::string& name : field_names(layer)) {
      if (std::ranges::find(all, name) == all.end()) all.push_back(name);
    }
  }
  if (find_field(all, {field})) return;
  refuse(all.empty() ? fmt::format("it has no field '{}', nor any other", field)
                     : unknown_name("field", field, all));
}

}  // namespace

bool is_clockwise(const std::vector<Point>& ring) {
  double area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    area += (ring[i].x - ring[i - 1].x) * (ring[i].y + ring[i - 1].y - 2 * ring[0].y);
  }
  return area > 0;
}

std::vector<VectorLayer> read_vector_layers(const std::filesystem::path& file,
                                            const FeatureOptions& options) {
  const LocalDataset dataset(file, GeoData::vector, {"@NATIVE_DATA=YES"});  // @: other drivers ignore it.
  const std::vector<OGRLayerH> sources = chosen_layers(dataset, options.layer);
  std::vector<VectorLayer> layers;
  for (OGRLayerH source : sources) {
    VectorLayer layer = read_layer(source, dataset.driver(), options);
    if (!layer.features.empty()) layers.push_back(std::move(layer));
  }
  if (dataset.session().failed()) refuse("it is damaged" + dataset.session().detail());
  if (layers.empty()) refuse("it holds no points, lines or areas");
  if (!options.field.empty()) require_field(sources, options.field);
  return layers;
}

}  // namespace scarp
