// ESRI and GRASS grids: a header of keys and values, and then the samples from the north-west.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/text_raster.hpp"

namespace scarp {
namespace {

const std::vector<std::string> esri_keys = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};
const std::vector<std::string> grass_keys = {"north", "south", "east",       "west", "rows", "cols",
                                             "null",  "type",  "multiplier", "proj", "zone"};

/// The format's own default.
constexpr double esri_nodata = -9999;

/// A GRASS key ends in a colon, and an ESRI key in a blank.
std::string key_of(const TextLine& line) {
  const std::string_view opening =
      line.text.substr(std::min(line.text.find_first_not_of(" \t"), line.text.size()), 64);
  const std::size_t end = opening.find_first_of(" \t:");
  const std::string key = lower_case(opening.substr(0, end));
  const bool has_colon = opening.find(':') != std::string_view::npos;
  return std::ranges::count(has_colon ? grass_keys : esri_keys, key) > 0 ? key : "";
}

/// GRASS writes degrees as 46:51:10.5N.
std::optional<double> parse_coordinate(std::string_view text) {
  if (text.empty() || std::string_view("NSEW").find(text.back()) == std::string_view::npos)
    return parse_number(text);
  double degrees = 0;
  double unit = text.back() == 'S' || text.back() == 'W' ? -1 : 1;
  for (const std::string_view part : split_fields(text.substr(0, text.size() - 1), ':')) {
    degrees += unit * parse_number(part).value_or(NAN);
    unit /= 60;
  }
  return degrees;
}

class GridHeader {
 public:
  explicit GridHeader(std::span<const TextLine> lines)
      : is_grass_(std::ranges::count(grass_keys, key_of(lines[0])) > 0) {
    for (const TextLine& line : lines) {
      const std::string key = key_of(line);
      const std::size_t key_end =
          line.text.find_first_of(is_grass_ ? ":" : " \t", line.text.find_first_not_of(" \t"));
      const auto fields = split_fields(line.text.substr(std::min(key_end, line.text.size() - 1) + 1), ' ');
      if (fields.size() == 1 && key == "null") null_ = fields[0];
      if (key == "null" || key == "type") continue;
      const auto number = fields.size() == 1 ? parse_coordinate(fields[0]) : std::nullopt;
      if (!number || !(std::isfinite(*number) || key == "nodata_value") ||
          !values_.emplace(key, *number).second)
        refuse(fmt::format("line {}: {} takes one number, once", line.number, key));
    }
  }

  Size size() const { return {count(is_grass_ ? "cols" : "ncols"), count(is_grass_ ? "rows" : "nrows")}; }
  double multiplier() const { return find("multiplier").value_or(1); }
  bool is_null(std::string_view field) const { return field == "*" || field == null_; }

  std::optional<double> nodata() const {
    return is_grass_ ? parse_number(null_) : find("nodata_value").value_or(esri_nodata);
  }

  std::string text() const {
    if (is_grass_) {
      if (!(find("north") > find("south") && find("east") > find("west") && find("south") && find("west")))
        refuse("its header needs north above south, and east beyond west");
      return fmt::format("north: {}\nsouth: {}\neast: {}\nwest: {}\nrows: {}\ncols: {}\n",
                         values_.at("north"), values_.at("south"), values_.at("east"), values_.at("west"),
                         size().height, size().width);
    }
    // GDAL drops a place that mixes corners and centres.
    const double dx = positive(find("dx") ? "dx" : "cellsize");
    const double dy = positive(find("dy") ? "dy" : "cellsize");
    const double west = find("xllcorner").value_or(find("xllcenter").value_or(dx / 2) - dx / 2);
    const double south = find("yllcorner").value_or(find("yllcenter").value_or(dy / 2) - dy / 2);
    return esri_header(Georeference{west, south + dy * size().height, dx, dy}, size());
  }

 private:
  std::optional<double> find(const std::string& key) const {
    return values_.contains(key) ? std::optional(values_.at(key)) : std::nullopt;
  }

  double positive(const std::string& key) const {
    const double number = find(key).value_or(0);
    if (!(number > 0 && number < 1e9)) refuse(fmt::format("its header needs {} with a positive number", key));
    return number;
  }

  int count(const std::string& key) const {
    const double number = positive(key);
    if (number != std::floor(number)) refuse(fmt::format("{} {} is not a whole number", key, number));
    return static_cast<int>(number);
  }

  bool is_grass_;
  std::map<std::string, double> values_;
  std::string_view null_ = "*";
};

}  // namespace

bool is_grid_key(std::string_view word) {
  const std::string key = lower_case(word);
  return std::ranges::count(esri_keys, key) > 0 || key == "nodata" || key == "xlower" || key == "cols";
}

bool opens_as_text_grid(const std::vector<TextLine>& lines) {
  // A matrix may have a title such as "Type: survey".
  return lines.size() > 1 && !key_of(lines[0]).empty() && !key_of(lines[1]).empty();
}

TextHeights parse_text_grid(const std::vector<TextLine>& lines) {
  const auto body = std::ranges::find(lines, "", key_of);
  const GridHeader header({lines.begin(), body});
  const Size size = header.size();
  require_room(size, 3 * sizeof(float));
  TextHeights grid{.header = header.text(), .nodata = header.nodata()};
  if (grid.nodata) *grid.nodata *= header.multiplier();

  std::vector<float> samples;
  DecimalMarks marks;
  for (const TextLine& line : std::span(body, lines.end())) {
    stop_if_asked();
    for (const std::string_view field : split_fields(line.text, ' ')) {
      const auto number = header.is_null(field) ? NAN : parse_number(field);
      if (!number) refuse(fmt::format("line {}: {}", line.number, not_a_number(field)));
      marks.see(field, line.number);
      samples.push_back(to_sample(*number * header.multiplier()));
    }
  }
  marks.refuse_if_ambiguous();
  if (samples.size() != size.area()) {
    refuse(fmt::format("{}its header promises {}×{} heights, but {} follow",
                       samples.size() < size.area() ? "it is truncated: " : "", size.width, size.height,
                       samples.size()));
  }
  grid.samples = Grid<float>(size);
  std::ranges::copy(samples, grid.samples.values().begin());
  return grid;
}

}  // namespace scarp
