// GPX and KML, as one pass of Expat, which opens no schema, entity or link that a file names.
#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <memory>
#include <regex>

#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

constexpr std::string_view white_space = " \t\r\n";

std::string_view stripped(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view xml_attribute(const char** attributes, std::string_view name) {
  for (; *attributes; attributes += 2) {
    if (attributes[0] == name) return attributes[1];
  }
  return "";
}

double coordinate(std::string_view text) {
  const std::optional<double> number = parse_number(stripped(text));
  if (!number || std::isinf(*number)) refuse(not_a_number(text));
  return *number;
}

/// Takes a document's elements by their names without a prefix.
class Dialect {
 public:
  virtual ~Dialect() = default;
  virtual void open(std::string_view name, const char** attributes) = 0;
  virtual void close(std::string_view name, std::string_view parent, std::string_view text) = 0;
};

class Gpx final : public Dialect {
 public:
  explicit Gpx(VectorFile& file)
      : file_(file),
        first_layer_(file.layers.size()),
        keeps_vertices_(file.wanted_layer.ends_with("_points")) {
    for (const char* name : {"waypoints", "routes", "tracks", "route_points", "track_points"})
      file.layers.push_back({.name = name, .crs = wgs84_degrees, .is_logged = true});
  }

  void open(std::string_view name, const char** attributes) override {
    if (name == "rte" || name == "trk") path_ = {};
    if (name != "wpt" && name != "rtept" && name != "trkpt") return;
    fix_ = {coordinate(xml_attribute(attributes, "lon")), coordinate(xml_attribute(attributes, "lat"))};
    point_.emplace();
  }

  void close(std::string_view name, std::string_view parent, std::string_view text) override {
    if (name == "trkpt" || name == "rtept" || name == "wpt") {
      const bool has_place = !std::isnan(fix_.x + fix_.y);
      if (name != "wpt" && has_place) line_.push_back(fix_);
      if (name == "wpt" || keeps_vertices_ || !has_place) {
        StoredFeature point = point_.value_or(StoredFeature());
        point.points.assign(has_place ? 1 : 0, fix_);
        const Layer vertices = name == "rtept" ? route_points : track_points;
        layer(name != "wpt" && keeps_vertices_ ? vertices : waypoints)
            .add(std::move(point), "point", fixes_ + 1);
      }
      ++fixes_;
      point_.reset();
    } else if (name == "trkseg" || name == "trk" || name == "rte") {
      path_.add_line(std::exchange(line_, {}));
      if (name == "trk") layer(tracks).add(std::exchange(path_, {}), "track", ++tracks_);
      if (name == "rte") layer(routes).add(std::exchange(path_, {}), "route", ++routes_);
    } else {
      if (name == "ele" && point_ && file_.fields.wants_heights()) {
        point_->heights.push_back({fix_, coordinate(text)});
        if (parent != "wpt") path_.heights.push_back(point_->heights.back());
      }
      // The first of a name is the feature's own, and later ones are those of its links.
      file_.fields.offer(
          name, point_ ? *point_ : path_,
          [&] {
            const std::optional<double> height = name == "ele" ? parse_number(stripped(text)) : std::nullopt;
            return height ? number_text(*height) : std::string(stripped(text));
          },
          Repeated::keeps_first);
    }
  }

 private:
  enum Layer { waypoints, routes, tracks, route_points, track_points };

  VectorLayer& layer(Layer which) { return file_.layers[first_layer_ + which]; }

  VectorFile& file_;
  std::size_t first_layer_;
  bool keeps_vertices_;  ///< The last two layers repeat the lines, so they are filled only when asked for.
  StoredFeature path_;
  std::vector<Point> line_;
  Point fix_;
  std::optional<StoredFeature> point_;  ///< Set inside a point.
  std::size_t fixes_ = 0;
  std::size_t tracks_ = 0;
  std::size_t routes_ = 0;
};

/// Commas part the two or three numbers of a place, and white space parts the places.
std::vector<Point> kml_coordinates(std::string_view text, std::vector<SpotHeight>* heights = nullptr) {
  std::vector<Point> places;
  while (!(text = stripped(text)).empty()) {
    std::array<double, 3> numbers{NAN, NAN, 0};
    const std::string_view start = text;
    std::size_t count = 0;
    for (bool goes_on = true; goes_on && !text.empty(); ++count) {
      const auto ends = [](char letter) {
        return letter == ',' || static_cast<unsigned char>(letter) <= ' ';
      };
      const std::string_view field(text.begin(), std::ranges::find_if(text, ends));
      if (count < numbers.size()) numbers.at(count) = coordinate(field);
      text = stripped(text.substr(field.size()));
      goes_on = text.starts_with(',');
      if (goes_on) text = stripped(text.substr(1));
    }
    if (count > numbers.size() || std::isnan(numbers[0] + numbers[1]))
      refuse(fmt::format("'{:.40}' is not longitude,latitude or longitude,latitude,height", start));
    places.push_back({numbers[0], numbers[1]});
    if (heights && count == numbers.size()) heights->push_back({places.back(), numbers[2]});
  }
  return places;
}

/// Each folder is a layer.
class Kml final : public Dialect {
 public:
  Kml(VectorFile& file, const std::string& name) : file_(file) { open_folder(name); }

  void open(std::string_view name, const char** attributes) override {
    if (name == "Folder" || name == "Document") open_folder("");
    if (name == "Placemark" || is_link(name)) feature_ = {};
    if (name == "Data" || name == "SimpleData") field_ = xml_attribute(attributes, "name");
    if (name == "innerBoundaryIs" || name == "outerBoundaryIs") is_hole_ = name == "innerBoundaryIs";
  }

  void close(std::string_view name, std::string_view parent, std::string_view text) override {
    VectorLayer& layer = file_.layers[folders_.back()];
    if (name == "coordinates") {
      if (parent == "LinearRing" && is_hole_) feature_.add_ring(kml_coordinates(text), *is_hole_);
      if (parent != "LinearRing" || !is_hole_)
        feature_.add_line(kml_coordinates(text, file_.fields.wants_heights() ? &feature_.heights : nullptr));
    } else if (name == "coord") {
      add_fix(stripped(text));
    } else if (name == "Track") {
      feature_.add_line(std::exchange(track_, {}));
      layer.is_logged = true;
    } else if (name == "Polygon") {
      is_hole_.reset();
    } else if (name == "Placemark") {
      layer.add(std::exchange(feature_, {}), "placemark", ++count_);
    } else if (name == "Folder" || name == "Document") {
      folders_.pop_back();
    } else if (is_link(name)) {
      file_.unopened.add(std::exchange(feature_, {}).name);
    } else if (name == "name" && (parent == "Folder" || parent == "Document")) {
      layer.name = stripped(text);
    } else if (name == "name" && is_link(parent)) {
      feature_.name = stripped(text);
    } else if (const bool is_data = name == "SimpleData" || (name == "value" && parent == "Data");
               is_data || (!stripped(text).empty() && (parent == "Placemark" || parent == "ExtendedData"))) {
      file_.fields.offer(is_data ? field_ : name, feature_, [&] { return stripped(text); });
    }
  }

 private:
  static bool is_link(std::string_view name) { return name == "NetworkLink" || name.ends_with("Overlay"); }

  void open_folder(const std::string& name) {
    folders_.push_back(file_.layers.size());
    file_.layers.push_back({.name = name, .crs = wgs84_degrees});
  }

  /// An empty one stands for a time with no place.
  void add_fix(std::string_view text) {
    if (text.empty()) return;
    const std::vector<std::string_view> fields = split_fields(text, ' ');
    if (fields.size() < 2) return track_.push_back(kml_coordinates(text).front());
    const Point fix{coordinate(fields[0]), coordinate(fields[1])};
    if (std::isnan(fix.x + fix.y)) refuse(fmt::format("'{:.40}' is not a longitude and a latitude", text));
    track_.push_back(fix);
  }

  VectorFile& file_;
  std::vector<std::size_t> folders_;  ///< The open ones, as indices of layers.
  StoredFeature feature_;
  std::vector<Point> track_;
  std::string field_;
  std::optional<bool> is_hole_;  ///< Set inside a polygon.
  std::size_t count_ = 0;
};

class XmlReader {
 public:
  XmlReader(const std::string& name, VectorFile& file) : name_(name), file_(file) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), guarded<&XmlReader::open>, guarded<&XmlReader::close>);
    XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlReader::add_text>);
  }

  void read(std::string_view text) {
    // Expat would refuse white space before the declaration.
    const std::size_t start = std::min(text.find_first_not_of(white_space), text.size());
    blank_lines_ = std::ranges::count(text.substr(0, start), '\n');
    text.remove_prefix(start);
    do {
      stop_if_asked();
      const std::string_view block = text.substr(0, 1 << 20);
      text.remove_prefix(block.size());
      if (XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), text.empty()) ==
          XML_STATUS_OK)
        continue;
      if (error_) std::rethrow_exception(error_);
      refuse(at_line(fmt::format("it is cut short or is not XML: {}",
                                 XML_ErrorString(XML_GetErrorCode(parser_.get())))));
    } while (!text.empty());
  }

 private:
  /// An exception may not pass through Expat.
  template <auto step, class... Arguments>
  static void guarded(void* data, Arguments... arguments) {
    auto& reader = *static_cast<XmlReader*>(data);
    try {
      if (!reader.error_) (reader.*step)(arguments...);
    } catch (const Error& error) {
      reader.error_ = std::make_exception_ptr(Error(error.kind(), reader.at_line(error.what())));
    } catch (...) {
      reader.error_ = std::current_exception();
    }
    if (reader.error_) XML_StopParser(reader.parser_.get(), XML_FALSE);
  }

  std::string at_line(std::string_view words) const {
    return fmt::format("line {}: {}", XML_GetCurrentLineNumber(parser_.get()) + blank_lines_, words);
  }

  void open(const char* tag, const char** attributes) {
    const std::string_view whole = tag;
    const std::string_view name = path_.emplace_back(whole.substr(whole.find(':') + 1));
    if (!dialect_ && name == "gpx") dialect_ = std::make_unique<Gpx>(file_);
    if (!dialect_ && (name == "kml" || name == "Document" || name == "Folder" || name == "Placemark"))
      dialect_ = std::make_unique<Kml>(file_, name_);
    if (!dialect_) refuse(fmt::format("it opens with <{:.40}>, so it is neither GPX nor KML", name));
    dialect_->open(name, attributes);
    text_.clear();
  }

  void close(const char* /*tag*/) {
    const std::string_view parent = path_.size() > 1 ? path_[path_.size() - 2] : std::string_view();
    dialect_->close(path_.back(), parent, text_);
    text_.clear();
    path_.pop_back();
  }

  void add_text(const char* text, int length) { text_.append(text, length); }

  const std::string& name_;
  VectorFile& file_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("UTF-8"),
                                                                       XML_ParserFree};
  std::unique_ptr<Dialect> dialect_;
  std::vector<std::string> path_;
  std::string text_;
  std::size_t blank_lines_ = 0;
  std::exception_ptr error_;
};

std::string declared_encoding(std::string_view bytes) {
  const std::string head(stripped(bytes).substr(0, 200));
  std::smatch found;
  const std::regex declaration(R"(^<\?xml[^>]*encoding\s*=\s*["']([-\w.]+))");
  return std::regex_search(head, found, declaration) ? found.str(1) : "UTF-8";
}

}  // namespace

void read_gpx_or_kml(std::string_view bytes, const std::string& name, VectorFile& file) {
  XmlReader(name, file).read(decode_text(bytes, declared_encoding(bytes)));
}

}  // namespace scarp
