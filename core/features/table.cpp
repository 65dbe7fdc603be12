// A table of places, as spreadsheets and loggers write one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <tuple>

#include "scarp/core/error.hpp"
#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/geo/gdal_session.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

using Fields = std::vector<std::string_view>;
using Words = std::initializer_list<std::string_view>;

constexpr int most_title_lines = 200;

/// In lower case: "decimalLatitude (°N)" has decimal, latitude and n.
std::vector<std::string> words_of(std::string_view name) {
  std::string spaced;
  for (unsigned char last = 0; const unsigned char letter : name) {
    if (std::islower(std::exchange(last, letter)) != 0 && std::isupper(letter) != 0) spaced += ' ';
    const bool is_word = std::isalpha(letter) != 0;
    spaced += is_word ? static_cast<char>(std::tolower(letter)) : ' ';
  }
  const Fields words = split_fields(spaced, ' ');
  return {words.begin(), words.end()};
}

bool has_word(std::string_view name, Words wanted) {
  const std::vector<std::string> words = words_of(name);
  return std::ranges::find_first_of(words, wanted) != words.end();
}

/// How well a column's name fits, from the best.
enum class Fit { exact, with_unit, in_phrase, none };

Fit fit_of(std::string_view name, Words wanted) {
  constexpr std::string_view fillers[] = {"decimal", "deg",   "degree", "degrees", "dd",   "dms",   "wgs",
                                          "gps",     "utm",   "m",      "ft",      "n",    "s",     "e",
                                          "w",       "north", "south",  "east",    "west", "coord", "point"};
  constexpr std::size_t longest_name = 100;
  if (name.size() > longest_name) return Fit::none;
  if (std::ranges::count(wanted, lower_case(name)) > 0) return Fit::exact;
  std::vector<std::string> words = words_of(name.substr(0, name.find_first_of("([")));
  const auto found = std::ranges::find_first_of(words, wanted);
  if (found == words.end()) return Fit::none;
  words.erase(found);
  const auto is_filler = [&](const std::string& word) { return std::ranges::count(fillers, word) > 0; };
  return std::ranges::all_of(words, is_filler) ? Fit::with_unit : Fit::in_phrase;
}

struct Column {
  std::size_t index = 0;
  Fit fit = Fit::none;
  std::optional<std::size_t> rival;  ///< Another that fits as well.
};

Column find_column(const Fields& names, Words wanted) {
  Column best;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Fit fit = fit_of(names[i], wanted);
    if (fit == best.fit && fit != Fit::exact) best.rival = i;
    if (fit < best.fit) best = {i, fit};
  }
  return best;
}

std::string unquoted(std::string_view field) {
  std::string text(field);
  for (std::size_t at = text.find("\"\""); at != std::string::npos; at = text.find("\"\"", at + 1))
    text.erase(at, 1);
  return text;
}

bool has_digit(std::string_view field) { return field.find_first_of("0123456789") != std::string_view::npos; }

std::string_view field_at(const Fields& row, std::size_t index) {
  return index < row.size() ? row[index] : std::string_view();
}

/// A row of names, and the columns in it that hold places.
class Header {
 public:
  enum class Kind { degrees, map, wkt };

  static std::optional<Header> of(std::string_view line, char separator) {
    const Fields names = split_fields(line.substr(line.starts_with('#') ? 1 : 0), separator);
    const Column geometry = find_column(names, {"wkt", "geometry", "geom"});
    // The first of those that fit best.
    const Header choices[] = {
        {Kind::wkt, find_column(names, {"wkt"}), find_column(names, {"wkt"})},
        {Kind::degrees, find_column(names, {"lon", "longitude", "long", "lng", "decimallongitude"}),
         find_column(names, {"lat", "latitude", "decimallatitude"})},
        {Kind::map, find_column(names, {"x", "easting", "east"}),
         find_column(names, {"y", "northing", "north"})},
        {Kind::wkt, geometry, geometry}};
    Header best = *std::ranges::min_element(choices, {}, &Header::fit);
    if (best.fit() == Fit::none) return std::nullopt;
    best.names_ = names;
    best.separator_ = separator;
    for (Axis& axis : best.axes_) {
      axis.is_reversed = has_word(names[axis.column.index], {"w", "west", "s", "south"}) &&
                         !has_word(names[axis.column.index], {"e", "east", "n", "north"});
      axis.has_letters = has_word(field_at(names, axis.column.index + 1),
                                  {"n", "e", "ns", "ew", "hem", "hemisphere", "dir", "direction", "ref"});
    }
    return best;
  }

  Kind kind() const { return kind_; }
  const Fields& names() const { return names_; }
  char separator() const { return separator_; }

  Fit fit() const {
    const Fit worse = std::max(axes_[0].column.fit, axes_[1].column.fit);
    const bool is_chance =
        kind_ == Kind::wkt ? worse == Fit::in_phrase : axes_[0].column.index == axes_[1].column.index;
    return is_chance ? Fit::none : worse;
  }

  /// Whether it is meant to have one. A row of units, a footnote and a blank place are not.
  bool has_place(const Fields& row) const {
    return std::ranges::all_of(axes_,
                               [&](const Axis& axis) { return has_digit(field_at(row, axis.column.index)); });
  }

  void refuse_rivals() const {
    for (const Axis& axis : axes_) {
      if (!axis.column.rival) continue;
      refuse(fmt::format(
          "its places may be in column '{}' or '{}'. Name the right ones lon and lat, or x and y.",
          names_[axis.column.index], names_[*axis.column.rival]));
    }
  }

  void add_place(const Fields& row, int number, StoredFeature& feature, DecimalMarks& marks) const {
    refuse_if_shifted(row, number);
    if (kind_ == Kind::wkt) return add_wkt(row[axes_[0].column.index], number, feature);
    const Point place{coordinate(row, number, axes_[0], "EW"), coordinate(row, number, axes_[1], "NS")};
    if (!std::isnan(place.x + place.y)) feature.points.push_back(place);
    for (const Axis& axis : axes_) {
      if (kind_ == Kind::map) marks.see(row[axis.column.index], number);
    }
  }

 private:
  struct Axis {
    Column column;
    bool is_reversed = false;  ///< Its name says west or south.
    bool has_letters = false;  ///< The next column may give its hemisphere.
  };

  Header(Kind kind, Column x, Column y) : kind_(kind), axes_{{{x}, {y}}} {}

  /// A separator inside a field moves the rest along. That is harmless only after the places.
  void refuse_if_shifted(const Fields& row, int number) const {
    const auto extra = std::span(row).subspan(std::min(names_.size(), row.size()));
    const auto stands_first = [&](const Axis& axis) {
      return axis.column.index <= 2 && row[axis.column.index].find('.') != std::string_view::npos;
    };
    if (std::ranges::all_of(extra, &std::string_view::empty) || std::ranges::all_of(axes_, stands_first))
      return;
    refuse(fmt::format("row {} has {} fields under {} names. Put quotes round a field that holds a '{}'.",
                       number, row.size(), names_.size(), separator_));
  }

  double coordinate(const Fields& row, int number, const Axis& axis, std::string_view hemispheres) const {
    const std::string_view text = row[axis.column.index];
    const std::optional<double> value =
        kind_ == Kind::map ? parse_number(text) : parse_degrees(text, hemispheres);
    if (!value || std::isinf(*value))
      refuse(fmt::format("row {}, column {}: {}", number, names_[axis.column.index], not_a_number(text)));
    const bool is_reversed = axis.is_reversed || (axis.has_letters && field_at(row, axis.column.index + 1) ==
                                                                          hemispheres.substr(1));
    return kind_ == Kind::degrees && is_reversed ? -std::abs(*value) : *value;
  }

  static void add_wkt(std::string_view field, int number, StoredFeature& feature) {
    std::string text(field);
    char* start = text.data();
    OGRGeometryH parsed = nullptr;
    const bool is_valid = OGR_G_CreateFromWkt(&start, nullptr, &parsed) == OGRERR_NONE;
    const GdalHandle<OGR_G_DestroyGeometry> geometry(parsed);
    if (!is_valid) refuse(fmt::format("row {}: '{:.40}' is not WKT", number, field));
    feature.add_geometry(geometry.get());
  }

  Kind kind_;
  std::array<Axis, 2> axes_;
  Fields names_;
  char separator_ = ',';
};

/// Whether rows with places come soon in `text`, and before any other header.
bool heads_places(const Header& header, std::string_view text) {
  constexpr int rows_tried = 20;
  const char separator = header.separator();
  for (int tried = 0; tried < rows_tried; ++tried) {
    const std::string_view line = take_line(text, {&separator, 1});
    if (header.has_place(split_fields(line, separator))) return true;
    if (Header::of(line, separator)) break;
  }
  return false;
}

/// Takes the titles and the header off `text`, and counts their lines. A title may speak of latitude and
/// longitude too, so the header is the line with places under it whose names fit best.
Header take_header(std::string_view& text, int& lines) {
  std::string_view whole = text;
  std::string_view separators = ",;\t| ";
  if (const std::size_t at = text.starts_with('"') ? 1 : 0; lower_case(text.substr(at, 4)) == "sep=")
    separators = text.substr(at + 4, 1);
  std::optional<Header> best;
  std::pair best_rank(true, Fit::none);
  for (const char& separator : separators) {
    std::string_view rest = whole;
    for (int line = 1; line <= most_title_lines && !rest.empty(); ++line) {
      const std::optional<Header> header = Header::of(take_line(rest, {&separator, 1}), separator);
      if (!header) continue;
      const std::pair rank(!heads_places(*header, rest), header->fit());
      // "Lat (N), Lon (E)" has better names between its spaces than between its commas.
      if (rank < best_rank && (separator != ' ' || best_rank.first))
        std::tie(best, best_rank, text, lines) = std::tuple(header, rank, rest, line);
      if (!rank.first) break;
    }
  }
  if (best) return *best;
  refuse(fmt::format("a row must name columns lon and lat, x and y, or WKT; its first is '{:.200}'",
                     take_line(whole, "")));
}

/// A quote that opens a field and was not meant to close takes the rows after it into that field.
void refuse_swallowed_rows(std::string_view row, const Header& header, int number) {
  for (std::size_t end = row.find('\n'); end != std::string_view::npos; end = row.find('\n')) {
    row.remove_prefix(end + 1);
    const Fields fields = split_fields(row.substr(0, row.find('\n')), header.separator());
    if (header.kind() != Header::Kind::wkt && fields.size() == header.names().size() &&
        header.has_place(fields) && fields.front().find('"') == std::string_view::npos)
      refuse(fmt::format("row {} opens a quote that runs on over the next row", number));
  }
}

}  // namespace

void read_table(std::string_view text, const std::string& name, VectorFile& file) {
  const GdalSession session;
  int number = 0;
  const Header header = take_header(text, number);
  header.refuse_rivals();
  const char separator = header.separator();
  const auto columns = file.fields.columns(header.names());

  VectorLayer layer{.name = name, .crs = header.kind() == Header::Kind::degrees ? wgs84_degrees : ""};
  std::vector<DecimalMarks> marks(columns.size());  // The first is for the places, and the rest for values.
  while (!text.empty()) {
    stop_if_asked();
    ++number;
    const std::string_view line = take_line(text, {&separator, 1});
    const Fields row = split_fields(line, separator);
    if (std::ranges::all_of(row, &std::string_view::empty) || row == header.names()) continue;
    refuse_swallowed_rows(line, header, number);
    StoredFeature feature;
    for (std::size_t slot = 0; slot < columns.size(); ++slot) {
      const std::string_view field = columns[slot] ? field_at(row, *columns[slot]) : "";
      file.fields.text_in(slot, feature) = unquoted(field);
      if (slot > 0 && (separator != ',' || field.find(',') != std::string_view::npos) && parse_number(field))
        marks[slot].see(field, number);
    }
    if (header.has_place(row)) header.add_place(row, number, feature, marks.front());
    layer.add(std::move(feature), "row", number);
  }
  std::ranges::for_each(marks, &DecimalMarks::refuse_if_ambiguous);
  file.layers.push_back(std::move(layer));
}

}  // namespace scarp
