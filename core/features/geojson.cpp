// GeoJSON (RFC 7946), with the older `crs` member and sequences of features.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/core/error.hpp"
#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

using Json = nlohmann::json;

/// Null where there is none.
const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string label_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return number_text(value.get<double>());
  return value.is_null() ? "" : value.dump();
}

/// Python and JavaScript write NaN for a missing number, and JSON has no such word.
void replace_nans(std::string& text) {
  if (text.find("NaN") == std::string::npos) return;
  std::string valid;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (text[i] == '\\') valid += text[i++];
    const bool is_nan = !is_quoted && text[i] == 'N' && text.compare(i, 3, "NaN") == 0;
    valid += is_nan ? "null" : std::string_view(text).substr(i, 1);
    if (is_nan) i += 2;
  }
  text = std::move(valid);
}

/// Builds the tree of one feature at a time. Positions are most of a file, so they stay out of the tree: a
/// run of them is kept in `runs_`, and its place in the tree holds its index there.
class GeoJsonReader final : public Json::json_sax_t {
 public:
  GeoJsonReader(VectorLayer& layer, WantedFields& fields) : layer_(layer), fields_(fields) {}

  bool null() override { return value(nullptr); }
  bool boolean(bool truth) override { return value(truth); }
  bool number_integer(std::int64_t whole) override { return number(whole); }
  bool number_unsigned(std::uint64_t whole) override { return number(whole); }
  bool number_float(double real, const std::string& /*text*/) override { return number(real); }
  bool string(std::string& text) override { return value(text); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }

  bool key(std::string& name) override {
    open_.back().key = name;
    return true;
  }

  bool end_object() override {
    Json object = close();
    if (!open_.empty() && !(open_.size() == 2 && open_.front().key == "features"))
      return value(std::move(object));
    if (open_.empty()) read_header(object);
    if (!object.contains("features")) add_feature(object);
    runs_.clear();
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (open_.empty()) refuse("it is a list, and GeoJSON is one object, such as a FeatureCollection");
    if (!in_coordinates()) return open(Json::array());
    // An array is opened only when it proves to hold arrays, and so to be no position.
    if (position_size_ > 0) refuse_coordinates();
    if (position_size_ == 0) open(Json::array());
    position_size_ = 0;
    return true;
  }

  bool end_array() override {
    if (position_size_ == 1) refuse_coordinates();
    if (position_size_ > 1) run_.push_back(position_);
    const bool is_closing = position_size_ < 0;
    position_size_ = -1;
    if (!is_closing && !open_.back().json.is_object()) return true;
    Json array = is_closing ? close() : Json::array();
    if (!run_.empty()) {
      array = runs_.size();
      runs_.push_back(std::exchange(run_, {}));
    }
    return put(std::move(array));
  }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view words = error.what();
    refuse(fmt::format("it is not valid JSON: {:.200}", words.substr(words.find("] ") + 2)));
  }

 private:
  struct Container {
    Json json;
    std::string key;
    bool is_coordinates = false;
    bool is_foreign = false;  ///< Inside a member such as `properties`, where any key is data.
  };

  bool in_coordinates() const {
    return !open_.empty() &&
           (open_.back().is_coordinates || (open_.back().key == "coordinates" && !open_.back().is_foreign));
  }

  bool open(Json json) {
    constexpr std::size_t deepest = 100;
    if (open_.size() == deepest) refuse("it is nested too deeply");
    if (json.is_object() && in_coordinates()) refuse_coordinates();
    constexpr std::string_view own_keys[] = {"", "features", "geometry", "geometries", "coordinates"};
    const bool is_foreign =
        !open_.empty() && (open_.back().is_foreign || std::ranges::count(own_keys, open_.back().key) == 0);
    open_.push_back({std::move(json), "", in_coordinates(), is_foreign});
    return true;
  }

  Json close() {
    Json json = std::move(open_.back().json);
    open_.pop_back();
    return json;
  }

  bool put(Json json) {
    if (open_.empty()) refuse("it is not GeoJSON");
    Container& parent = open_.back();
    (parent.json.is_object() ? parent.json[parent.key] : parent.json.emplace_back()) = std::move(json);
    return true;
  }

  bool value(Json json) {
    // A null may stand for a height, or for all of the coordinates.
    if (json.is_null() && position_size_ >= 2) return true;
    if (in_coordinates() && (!json.is_null() || position_size_ >= 0 || open_.back().is_coordinates))
      refuse_coordinates();
    return put(std::move(json));
  }

  template <class Number>
  bool number(Number given) {
    if (position_size_ < 0) return value(given);
    if (position_size_ < 2) (position_size_ == 0 ? position_.x : position_.y) = static_cast<double>(given);
    if (position_size_ == 2 && fields_.wants_heights())
      heights_.push_back({position_, static_cast<double>(given)});
    ++position_size_;
    return true;
  }

  [[noreturn]] void refuse_coordinates() const {
    refuse(fmt::format("the coordinates of its feature {} are not all numbers, in pairs that suit its type",
                       count_ + 1));
  }

  void read_header(const Json& object) {
    if (const Json& name = member(object, "name"); name.is_string()) layer_.name = name.get<std::string>();
    const Json& crs = member(member(object, "crs"), "properties");
    if (crs.is_null()) return;
    if (!crs.contains("name") && !crs.contains("code")) refuse("its crs is a link, and those are not opened");
    layer_.crs = crs.contains("name") ? label_of(crs["name"]) : "EPSG:" + label_of(crs["code"]);
  }

  void add_feature(const Json& object) {
    stop_if_asked();
    StoredFeature feature{.heights = std::exchange(heights_, {})};
    const bool is_feature = object.contains("geometry") || member(object, "type") == "Feature";
    add_geometry(is_feature ? member(object, "geometry") : object, feature);
    const auto offer = [&](const std::string& field, const Json& text) {
      fields_.offer(field, feature, [&] { return label_of(text); });
    };
    if (object.contains("id")) offer("id", object["id"]);
    for (const auto& field : member(object, "properties").items()) offer(field.key(), field.value());
    layer_.add(std::move(feature), "feature", ++count_);
  }

  void add_geometry(const Json& geometry, StoredFeature& feature) {
    if (geometry.empty()) return;
    const std::string type = label_of(member(geometry, "type"));
    const Json& coordinates = member(geometry, "coordinates");
    if (type == "GeometryCollection") {
      for (const Json& part : member(geometry, "geometries")) add_geometry(part, feature);
    } else if (type == "Point" || type == "MultiPoint") {
      for (const Point at : take_run(coordinates)) feature.points.push_back(at);
    } else if (type == "LineString") {
      feature.add_line(take_run(coordinates));
    } else if (type == "MultiLineString") {
      require_parts(coordinates);
      for (const Json& line : coordinates) feature.add_line(take_run(line));
    } else if (type == "Polygon") {
      add_polygon(coordinates, feature);
    } else if (type == "MultiPolygon") {
      require_parts(coordinates);
      for (const Json& polygon : coordinates) add_polygon(polygon, feature);
    } else {
      refuse(fmt::format("its feature {} has the type '{:.40}', which is no GeoJSON geometry", count_ + 1,
                         type));
    }
  }

  void add_polygon(const Json& rings, StoredFeature& feature) {
    require_parts(rings);
    for (bool is_hole = false; const Json& ring : rings)
      feature.add_ring(take_run(ring), std::exchange(is_hole, true));
  }

  void require_parts(const Json& coordinates) const {
    if (coordinates.is_number()) refuse_coordinates();
  }

  std::vector<Point> take_run(const Json& index) {
    if (index.empty()) return {};
    if (!index.is_number_unsigned() || index.get<std::size_t>() >= runs_.size()) refuse_coordinates();
    return std::move(runs_[index.get<std::size_t>()]);
  }

  VectorLayer& layer_;
  WantedFields& fields_;
  std::vector<Container> open_;
  std::vector<std::vector<Point>> runs_;
  std::vector<Point> run_;
  std::vector<SpotHeight> heights_;
  Point position_;
  int position_size_ = -1;  ///< The numbers so far in the innermost array of coordinates; -1 outside one.
  std::size_t count_ = 0;
};

}  // namespace

void read_geojson(std::string text, const std::string& name, VectorFile& file) {
  constexpr char record_separator = '\x1e';
  VectorLayer layer{.name = name, .crs = wgs84_degrees, .crs_is_assumed = true};
  replace_nans(text);
  if (text.starts_with(record_separator)) std::ranges::replace(text, record_separator, ' ');
  GeoJsonReader reader(layer, file.fields);
  // A sequence has a whole object on each line.
  std::string_view rest = text;
  const std::size_t first_end = rest.find('\n');
  const bool is_sequence =
      rest.find('{', first_end) != std::string_view::npos && Json::accept(rest.substr(0, first_end));
  while (rest.find_first_not_of(" \t\r\n") != std::string_view::npos) {
    const std::string_view object =
        rest.substr(0, is_sequence ? rest.find('\n', rest.find('{')) : rest.size());
    Json::sax_parse(object, &reader, Json::input_format_t::json, true, true);
    rest.remove_prefix(object.size());
  }
  file.layers.push_back(std::move(layer));
}

}  // namespace scarp
