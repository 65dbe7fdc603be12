// Heights as text. The numbers of an ESRI grid are parsed here because GDAL reads a word among them as 0
// and ignores any that are left over.
#include "scarp/core/heights/text_heights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/limits.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> esri_keys = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};

// The format must give a place. This one, of unit cells hanging from the origin, means that there is none.
const Placement nowhere{0, 0, 1, -1};

std::string first_word(const TextLine& line) {
  const auto fields = split_fields(line.text.substr(0, 64), ' ');
  return lower_case(fields.empty() ? "" : fields.front());
}

bool is_esri_header(const TextLine& line) { return std::ranges::count(esri_keys, first_word(line)) > 0; }

class EsriHeader {
 public:
  explicit EsriHeader(std::span<const TextLine> lines) {
    for (const TextLine& line : lines) {
      const auto fields = split_fields(line.text, ' ');
      const auto number = fields.size() == 2 ? parse_number(fields[1]) : std::nullopt;
      if (!number || !values_.emplace(first_word(line), *number).second) {
        refuse(fmt::format("line {}: {} takes one number, once", line.number, first_word(line)));
      }
    }
  }

  std::optional<double> find(const std::string& key) const {
    return values_.contains(key) ? std::optional(values_.at(key)) : std::nullopt;
  }

  Size size() const { return {count("ncols"), count("nrows")}; }

  std::optional<Placement> placement() const {
    const double dx = positive(find("dx") ? "dx" : "cellsize");
    const double dy = positive(find("dy") ? "dy" : "cellsize");
    const double west = find("xllcorner").value_or(find("xllcenter").value_or(dx / 2) - dx / 2);
    const double south = find("yllcorner").value_or(find("yllcenter").value_or(dy / 2) - dy / 2);
    const double north = south + dy * count("nrows");
    if (west == nowhere.x && north == nowhere.y && dx == nowhere.x_step && -dy == nowhere.y_step)
      return std::nullopt;
    return Placement{west, north, dx, -dy};
  }

 private:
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

  std::map<std::string, double> values_;
};

StoredHeights parse_esri_grid(const std::vector<TextLine>& lines, Wanted wanted) {
  const auto body = std::ranges::find_if_not(lines, is_esri_header);
  const EsriHeader header({lines.begin(), body});
  StoredHeights stored{
      .size = header.size(), .placement = header.placement(), .nodata = header.find("nodata_value")};
  require_room(stored.size, 3 * sizeof(float));
  if (wanted == Wanted::header) return stored;

  std::vector<float> samples;
  DecimalMarks marks;
  for (const TextLine& line : std::span(body, lines.end())) {
    for (const std::string_view field : split_fields(line.text, ' ')) {
      const auto number = field == "*" ? NAN : parse_number(field);
      if (!number) refuse(fmt::format("line {}: {}", line.number, not_a_number(field)));
      marks.see(field, line.number);
      samples.push_back(to_sample(*number));
    }
  }
  marks.refuse_if_ambiguous();
  if (samples.size() != stored.size.area()) {
    refuse(fmt::format("{}its header promises {}×{} heights, but {} follow",
                       samples.size() < stored.size.area() ? "it is truncated: " : "", stored.size.width,
                       stored.size.height, samples.size()));
  }
  stored.samples = Grid<float>(stored.size);
  std::ranges::copy(samples, stored.samples.values().begin());
  return stored;
}

void write_rows(std::ostream& out, const Grid<float>& heights, char separator, std::string_view hole) {
  for (int y = 0; y < heights.height(); ++y) {
    std::string line;
    for (const float height : heights.row(y)) {
      line += std::isnan(height) ? std::string(hole) : fmt::format("{}", height);
      line += separator;
    }
    line.back() = '\n';
    out << line;
  }
}

}  // namespace

float to_sample(double number) {
  return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : NAN;
}

StoredHeights parse_text_heights(std::string_view text, std::optional<Labels> labels, Wanted wanted) {
  if (text.find('\0') != std::string_view::npos) refuse("it is not UTF-8 text");
  const std::vector<TextLine> lines = content_lines(text);
  if (!lines.empty() && is_esri_header(lines.front())) return parse_esri_grid(lines, wanted);
  Grid<float> samples = parse_matrix(lines, labels);
  return {samples.size(), std::move(samples)};
}

StoredHeights read_text_heights(const fs::path& file, const HeightFileOptions& options, Wanted wanted) {
  require_memory(5.0 * static_cast<double>(fs::file_size(file)), "its text");
  StoredHeights stored = parse_text_heights(read_text(file), options.labels, wanted);
  const fs::path projection = fs::path(file).replace_extension(".prj");
  if (stored.placement && fs::exists(projection))
    apply_projection_file(projection, stored.size, *stored.placement);
  return stored;
}

void write_csv(const fs::path& file, const Terrain& terrain, const std::string&) {
  write_stream(file, [&](std::ostream& out) {
    write_rows(out, terrain.heights, extension_of(file) == ".csv" ? ',' : ' ', "NaN");
  });
}

void write_esri_grid(const fs::path& file, const Terrain& terrain, const std::string&) {
  const Grid<float>& heights = terrain.heights;
  const Placement place = placement_for(terrain).value_or(nowhere);
  const float hole = std::min(-9999.0f, 2 * height_range(heights).min);
  write_stream(file, [&](std::ostream& out) {
    out << fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n", heights.width(), heights.height(),
                       place.x, place.y + place.y_step * heights.height())
        << (place.x_step == -place.y_step ? fmt::format("cellsize {}\n", place.x_step)
                                          : fmt::format("dx {}\ndy {}\n", place.x_step, -place.y_step))
        << fmt::format("NODATA_value {}\n", hole);
    write_rows(out, heights, ' ', fmt::format("{}", hole));
  });
}

}  // namespace scarp
