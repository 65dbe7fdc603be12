// OGR reads the binary formats. The text formats have readers here, because its drivers for them pass over
// tracks and rows in silence, take a mistyped number as 0, and need longer than a picture does for a large
// file.
#include "scarp/core/features/vector_file.hpp"

#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/held_file.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/names.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

enum class Format { binary, geojson, xml, table, archive, unknown };

Format format_of(const fs::path& file) {
  const auto ends_in = [extension = extension_of(file)](std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extension) > 0;
  };
  if (ends_in({".shp", ".gpkg"})) return Format::binary;
  if (ends_in({".geojson", ".json", ".geojsonl", ".geojsons", ".jsonl", ".ndjson"})) return Format::geojson;
  if (ends_in({".gpx", ".kml", ".xml"})) return Format::xml;
  if (ends_in({".csv", ".tsv", ".psv", ".txt", ".dat"})) return Format::table;
  return ends_in({".zip", ".kmz"}) ? Format::archive : Format::unknown;
}

std::vector<Point> vertices_of(OGRGeometryH line) {
  std::vector<Point> points(OGR_G_GetPointCount(line));
  if (!points.empty())
    OGR_G_GetPoints(line, &points[0].x, sizeof(Point), &points[0].y, sizeof(Point), nullptr, 0);
  for (const Point at : points) {
    if (!std::isfinite(at.x + at.y)) refuse(fmt::format("it has a vertex at ({}, {})", at.x, at.y));
  }
  return points;
}

std::string field_text(OGRFeatureH row, int field) {
  if (OGR_F_IsFieldSetAndNotNull(row, field) == 0) return "";
  const OGRFieldType type = OGR_Fld_GetType(OGR_F_GetFieldDefnRef(row, field));
  if (type == OFTReal) return number_text(OGR_F_GetFieldAsDouble(row, field));
  CPLString text(OGR_F_GetFieldAsString(row, field));
  if (type == OFTDate || type == OFTDateTime) text.replaceAll('/', '-');
  // OGR has decoded whatever declares its encoding.
  if (CPLIsUTF8(text.c_str(), -1) == 0) {
    refuse("its text is not UTF-8. Name a Shapefile's encoding, such as 1252, in a .cpg file beside it.");
  }
  return text.Trim();
}

void read_binary(const LocalDataset& dataset, VectorFile& file) {
  for (int index = 0; index < GDALDatasetGetLayerCount(dataset.get()); ++index) {
    OGRLayerH source = GDALDatasetGetLayer(dataset.get(), index);
    if (OGR_L_GetGeomType(source) == wkbNone) continue;
    VectorLayer layer{.name = OGR_L_GetName(source), .crs = wkt_of(OGR_L_GetSpatialRef(source))};
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(source);
    std::vector<std::string_view> names(OGR_FD_GetFieldCount(fields));
    for (int field = 0; std::string_view & name : names)
      name = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, field++));
    const auto columns = file.fields.columns(names);
    const bool is_wanted = file.wanted_layer.empty() || file.wanted_layer == layer.name;
    const bool turns_clockwise = dataset.driver() == "ESRI Shapefile";
    for (std::size_t number = 1; const GdalHandle<OGR_F_Destroy> row{OGR_L_GetNextFeature(source)};
         ++number) {
      stop_if_asked();
      StoredFeature feature;
      for (std::size_t slot = 0; const std::optional<std::size_t> column : columns)
        file.fields.text_in(slot++, feature) = column ? field_text(row.get(), static_cast<int>(*column)) : "";
      feature.add_geometry(OGR_F_GetGeometryRef(row.get()));
      for (Ring& ring : feature.rings) {
        if (turns_clockwise) std::ranges::reverse(ring.points);
      }
      layer.add(std::move(feature), "feature", number);
      if (!is_wanted) break;  // One shows that the layer is worth naming in a refusal.
    }
    file.layers.push_back(std::move(layer));
  }
  if (dataset.session().failed()) refuse("it is damaged" + dataset.session().detail());
}

void read_text_format(const fs::path& name, std::string_view bytes, VectorFile& file) {
  const Format format = format_of(name);
  if (format == Format::xml) read_gpx_or_kml(bytes, name.stem(), file);
  if (format == Format::geojson) read_geojson(decode_text(bytes), name.stem(), file);
  if (format == Format::table) read_table(decode_text(bytes), name.stem(), file);
}

void require_room_for_text(double bytes) {
  constexpr double copies = 6;  // The bytes, their text, and features that take more room than their rows.
  require_memory(copies * bytes, "its text");
}

std::string member_bytes(const std::string& member) {
  VSIStatBufL status{};
  const bool is_there = VSIStatL(member.c_str(), &status) == 0;
  require_room_for_text(static_cast<double>(status.st_size));
  std::string bytes(status.st_size, '\0');
  VSILFILE* stream = is_there ? VSIFOpenL(member.c_str(), "rb") : nullptr;
  const bool is_whole = stream && VSIFReadL(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  if (stream) VSIFCloseL(stream);
  if (!is_whole) refuse("it is damaged, or needs a password");
  return bytes;
}

void read_archive(const fs::path& archive, VectorFile& file) {
  const GdalSession session;
  const std::string folder = "/vsizip/" + fs::absolute(archive).string();
  const CPLStringList names(VSIReadDirRecursive(folder.c_str()));
  std::vector<fs::path> members(names.List(), names.List() + names.size());
  // Downloads carry read-me files and metadata, and macOS adds a hidden twin of every file.
  std::erase_if(members, [](const fs::path& member) {
    return format_of(member) > Format::table || member.filename().string().starts_with('.') ||
           extension_of(member) == ".xml" || extension_of(member) == ".txt";
  });
  const auto may_be_metadata = [](const fs::path& member) {
    return format_of(member) == Format::table || extension_of(member) == ".json";
  };
  if (!std::ranges::all_of(members, may_be_metadata)) {
    for (const fs::path& member : members) {
      if (may_be_metadata(member)) file.unopened.add(member.string());
    }
    std::erase_if(members, may_be_metadata);
  }
  if (members.empty()) refuse("it is damaged, or holds no vector file" + session.detail());
  std::ranges::sort(members);
  for (const fs::path& member : members) {
    reading_named(member.string() + " in it", [&] {
      if (format_of(member) == Format::binary) return read_binary(LocalDataset(archive, member), file);
      read_text_format(member, member_bytes(folder + "/" + member.string()), file);
    });
  }
}

void choose_layers(std::vector<VectorLayer>& layers, const std::string& wanted) {
  std::vector<std::string> names;
  for (const VectorLayer& layer : layers) {
    if (!layer.features.empty()) names.push_back(layer.name);
  }
  std::erase_if(layers, [&](const VectorLayer& layer) { return layer.name != wanted; });
  if (layers.empty() && !names.empty()) refuse(unknown_name("layer", wanted, names));
}

/// Each point of a MultiPoint has a height of its own, and so needs a feature of its own.
void part_points_with_heights(std::vector<StoredFeature>& features) {
  std::vector<StoredFeature> parted;
  for (StoredFeature& feature : features) {
    if (feature.points.size() < 2 || feature.points.size() != feature.heights.size()) {
      parted.push_back(std::move(feature));
      continue;
    }
    for (const SpotHeight& spot : feature.heights)
      parted.push_back(
          {.points = {spot.place}, .name = feature.name, .heights = {spot}, .values = feature.values});
  }
  features = std::move(parted);
}

}  // namespace

void StoredFeature::add_line(std::vector<Point> line) {
  if (line.size() == 1) points.push_back(line.front());
  if (line.size() > 1) lines.push_back(std::move(line));
}

void StoredFeature::add_ring(std::vector<Point> ring, bool is_hole) {
  if (ring.size() < 3) return add_line(std::move(ring));
  if (ring.front().x != ring.back().x || ring.front().y != ring.back().y) ring.push_back(ring.front());
  rings.push_back({std::move(ring), is_hole});
}

void StoredFeature::add_geometry(OGRGeometryH geometry) {
  if (!geometry || OGR_G_IsEmpty(geometry) != 0) return;
  if (OGR_G_HasCurveGeometry(geometry, 0) != 0) {
    const GdalHandle<OGR_G_DestroyGeometry> straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr));
    return add_geometry(straight.get());
  }
  const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
  if (type == wkbPoint || type == wkbLineString) {
    std::vector<Point> line = vertices_of(geometry);
    for (int i = 0; i < std::ssize(line) && OGR_G_Is3D(geometry) != 0; ++i)
      heights.push_back({line[i], OGR_G_GetZ(geometry, i)});
    return add_line(std::move(line));
  }
  for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
    OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
    if (type == wkbPolygon || type == wkbTriangle) {
      add_ring(vertices_of(part), i > 0);
    } else {
      add_geometry(part);
    }
  }
}

void VectorLayer::add(StoredFeature feature, std::string_view noun, std::size_t number) {
  if (!feature.empty()) return features.push_back(std::move(feature));
  unplaced.add(feature.name.empty() ? fmt::format("{} {}", noun, number) : feature.name);
}

WantedFields::WantedFields(const FeatureOptions& options, bool is_height)
    : wanted_{{options.field}}, is_height_(is_height), wants_heights_(is_height) {
  for (const std::string& name : options.fields) {
    wanted_.push_back({name});
    wants_heights_ = wants_heights_ || lower_case(name) == "z";
  }
}

bool WantedFields::takes(std::size_t slot, std::string_view field, std::string_view so_far) {
  auto& [name, is_found] = wanted_[slot];
  if (name.empty()) {
    constexpr std::string_view usual[] = {"z", "h", "height", "elevation", "elev", "ele", "altitude", "alt"};
    return is_height_ && so_far.empty() &&
           std::ranges::count(usual, lower_case(field.substr(0, field.find_first_of(" _([")))) > 0;
  }
  if (field.size() != name.size() || !EQUALN(field.data(), name.data(), field.size())) {
    if (!is_found && !others_.contains(field)) others_.emplace(field);
    return false;
  }
  is_found = true;
  return so_far.empty() || field == name;
}

std::vector<std::optional<std::size_t>> WantedFields::columns(std::span<const std::string_view> names) {
  std::vector<std::optional<std::size_t>> found(wanted_.size());
  for (std::size_t slot = 0; slot < found.size(); ++slot) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (takes(slot, names[i], found[slot] ? names[i] : "")) found[slot] = i;
    }
  }
  return found;
}

std::string& WantedFields::text_in(std::size_t slot, StoredFeature& feature) const {
  feature.values.resize(wanted_.size() - 1);
  return slot == 0 ? feature.name : feature.values[slot - 1];
}

void WantedFields::finish(std::vector<VectorLayer>& layers) {
  for (std::size_t slot = 0; auto& [name, is_found] : wanted_) {
    if (slot > 0 && !is_found && lower_case(name) == "z") {
      for (VectorLayer& layer : layers) {
        part_points_with_heights(layer.features);
        for (StoredFeature& feature : layer.features) {
          double sum = 0;
          for (const SpotHeight& spot : feature.heights) sum += spot.height;
          text_in(slot, feature) = number_text(sum / static_cast<double>(feature.heights.size()));
          is_found = is_found || !feature.heights.empty();
        }
      }
    }
    ++slot;
    if (name.empty() || is_found) continue;
    refuse(others_.empty() ? fmt::format("it has no field '{}', nor any other", name)
                           : unknown_name("field", name, std::vector(others_.begin(), others_.end())));
  }
}

std::string number_text(double number) {
  constexpr std::size_t longest_meant =
      12;  // Characters: a longer fraction that a float holds came from one.
  if (std::isnan(number)) return "";
  const std::string text = fmt::format("{:.15g}", number == 0 ? 0 : number);
  const auto single = static_cast<float>(number);
  const bool was_float = text.size() > longest_meant && single == number && number != std::floor(number);
  return was_float ? fmt::format("{}", single) : text;
}

bool has_vector_extension(const fs::path& file) { return format_of(file) != Format::unknown; }

VectorFile read_vector_file(const fs::path& path, const FeatureOptions& options, bool wants_heights) {
  VectorFile file{WantedFields(options, wants_heights), options.layer};
  const Format format = format_of(path);
  if (format == Format::unknown) {
    refuse(
        "an overlay's name ends in .geojson, .json, .gpx, .kml, .kmz, .shp, .gpkg, .csv, .tsv, .txt or .zip");
  } else if (format == Format::archive) {
    read_archive(path, file);
  } else if (format == Format::binary) {
    read_binary(LocalDataset(path, GeoData::vector), file);
  } else if (is_held_name(path)) {
    read_text_format(path, *held_bytes(path), file);
    file.layers.front().crs_is_assumed &= file.layers.front().crs == wgs84_degrees;
  } else {
    require_room_for_text(static_cast<double>(fs::file_size(path)));
    read_text_format(path, read_file(path), file);
    const auto projection = format == Format::table ? side_file(path, ".prj") : std::nullopt;
    if (projection && file.layers.front().crs.empty()) file.layers.front().crs = read_text(*projection);
  }
  if (!options.layer.empty()) choose_layers(file.layers, options.layer);
  if (std::ranges::all_of(file.layers, [](const VectorLayer& layer) { return layer.features.empty(); })) {
    refuse(std::string("it holds no points, lines or areas") +
           (file.unopened.empty() ? "" : ", and its links and pictures are not opened"));
  }
  file.fields.finish(file.layers);
  return file;
}

}  // namespace scarp
