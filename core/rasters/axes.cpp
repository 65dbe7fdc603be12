#include "scarp/core/rasters/axes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/rasters/formats.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

/// A last axis no longer than this holds a picture's channels, unless the first is as short.
constexpr int max_channels = 4;

/// In cells: how far a coordinate may be from an even grid's. Many are rounded.
constexpr double unevenness = 0.15;

/// An even grid has at most this many times the cells of the uneven axis that it stands for.
constexpr double max_refinement = 4;

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lower_case(word)) > 0;
}

/// By any of its names and its unit, as in the CF conventions.
bool is_called(const ArrayAxis& axis, std::initializer_list<std::string_view> words) {
  return is_one_of(axis.name, words) ||
         std::ranges::any_of(std::array{"axis", "standard_name", "units"}, [&](const char* key) {
           return is_one_of(attribute(axis.attributes, key), words);
         });
}

bool is_longitude(const ArrayAxis& axis) {
  return is_called(axis,
                   {"lon", "long", "longitude", "degrees_east", "degree_east", "degrees_e", "degree_e"});
}

bool runs_east(const ArrayAxis& axis) {
  return is_longitude(axis) || is_called(axis, {"x", "rlon", "easting", "projection_x_coordinate"});
}

bool runs_north(const ArrayAxis& axis) {
  return is_called(axis, {"y", "lat", "rlat", "latitude", "northing", "projection_y_coordinate",
                          "degrees_north", "degree_north", "degrees_n", "degree_n"});
}

/// Coordinates such as 0, 1, 2 with nothing said of them.
bool numbers_pixels(const ArrayAxis& axis) {
  const std::vector<double>& at = axis.coordinates;
  return at.front() >= 0 && at.front() <= 1 && at.back() - at.front() == std::ssize(at) - 1.0 &&
         axis.attributes.size() == axis.attributes.count("_FillValue");
}

/// Evenly spaced centres.
struct EvenAxis {
  double first = 0;
  double step = 0;
  /// Where each lies among the stored samples. Empty if they are those.
  std::vector<double> indices;
};

EvenAxis even_axis(const std::vector<double>& centres, const std::string& name) {
  const double span = centres.back() - centres.front();
  const double gaps = static_cast<double>(centres.size()) - 1;
  EvenAxis axis{centres.front(), span / gaps};
  double finest = INFINITY;
  bool is_even = true;
  for (int i = 1; i <= gaps; ++i) {
    const double gap = (centres[i] - centres[i - 1]) / span;
    if (!(gap > 0))
      refuse(fmt::format("its {} coordinates neither rise nor fall throughout; sort it along them", name));
    finest = std::min(finest, gap);
    is_even = is_even && std::abs((centres[i] - axis.first) / axis.step - i) < unevenness;
  }
  if (is_even) return axis;
  const double steps = std::round(std::min(1 / finest, max_refinement * gaps));
  axis.step = span / steps;
  for (int i = 0, below = 0; i <= steps; ++i) {
    const auto share = [&] {
      return (axis.first + i * axis.step - centres[below]) / (centres[below + 1] - centres[below]);
    };
    while (below + 1 < gaps && share() > 1) ++below;
    axis.indices.push_back(below + std::clamp(share(), 0.0, 1.0));
  }
  return axis;
}

void place_by_coordinates(Raster& raster, ArrayAxis rows, ArrayAxis columns) {
  const GdalSession session;
  std::vector<double>& x = columns.coordinates;
  const std::string unit = attribute(columns.attributes, "units");
  const bool has_latitudes =
      std::max(std::abs(rows.coordinates.front()), std::abs(rows.coordinates.back())) < 91;
  if (raster.crs.empty() && has_latitudes && (is_longitude(columns) || unit.starts_with("degree")))
    raster.crs = wkt_of(parse_crs("EPSG:4326").get());
  raster.is_in_metres = raster.crs.empty() && metres_in(unit);
  const CrsHandle crs = raster.crs.empty() ? nullptr : horizontal(parse_crs(raster.crs).get());
  if (crs && OSRIsGeographic(crs.get()) != 0) {
    for (std::size_t i = 1; i < x.size(); ++i) x[i] -= 360 * std::round((x[i] - x[i - 1]) / 360);
    const double turn = std::min(x.front(), x.back()) > 180 ? 360 : 0;
    for (double& longitude : x) longitude -= turn;
  }
  const auto even = [&](ArrayAxis& axis) {
    // Only a unit that plainly differs from the system's counts: "ft" does not say which foot.
    const auto metres = metres_in(attribute(axis.attributes, "units"));
    const double ratio = metres ? *metres / (crs ? OSRGetLinearUnits(crs.get(), nullptr) : 1) : 1;
    for (double& centre : axis.coordinates) centre *= std::abs(ratio - 1) > 1e-3 ? ratio : 1;
    return even_axis(axis.coordinates, axis.name);
  };
  const EvenAxis east = even(columns);
  const EvenAxis north = even(rows);
  resample_columns(raster, east.indices);
  if (!north.indices.empty()) {
    transpose(raster);
    resample_columns(raster, north.indices);
    transpose(raster);
  }
  raster.transform = {east.first - east.step / 2, east.step, 0, north.first - north.step / 2, 0, north.step};
}

}  // namespace

bool is_horizontal(const ArrayAxis& axis) { return runs_east(axis) || runs_north(axis); }

std::array<int, 3> raster_dimensions(std::span<const ArrayAxis> axes) {
  std::vector<int> kept(axes.size());
  std::iota(kept.begin(), kept.end(), 0);
  const int east = static_cast<int>(std::ranges::find_if(axes, runs_east) - axes.begin());
  const int north = static_cast<int>(std::ranges::find_if(axes, runs_north) - axes.begin());
  const bool is_named = east != north && std::max(east, north) < std::ssize(axes);
  const auto is_spare = [&](int index) {
    return axes[index].length == 1 && !(is_named && (index == east || index == north));
  };
  while (kept.size() > 2 && is_spare(kept.front())) kept.erase(kept.begin());
  while (kept.size() > 2 && is_spare(kept.back())) kept.pop_back();
  if (kept.size() > 3 || is_named) std::erase_if(kept, is_spare);
  if (kept.size() != 2 && kept.size() != 3) {
    std::vector<int> shape;
    for (const ArrayAxis& axis : axes) shape.push_back(axis.length);
    refuse(fmt::format("its shape is ({}{}), and a raster has rows and columns, and perhaps bands",
                       fmt::join(shape, ", "), shape.size() == 1 ? "," : ""));
  }
  if (is_named) return {kept.size() == 2 ? -1 : kept[0] + kept[1] + kept[2] - east - north, north, east};
  if (kept.size() == 2) return {-1, kept[0], kept[1]};
  if (axes[kept[2]].length <= max_channels && axes[kept[0]].length > max_channels)
    return {kept[2], kept[0], kept[1]};
  return {kept[0], kept[1], kept[2]};
}

std::array<ArrayAxis, 3> raster_axes(std::span<const ArrayAxis> axes) {
  const auto [bands, rows, columns] = raster_dimensions(axes);
  std::array chosen = {bands < 0 ? ArrayAxis{1} : axes[bands], axes[rows], axes[columns]};
  // xarray numbers the dimensions that it is given no names for.
  if (chosen[0].name.starts_with("dim_")) chosen[0].name = "";
  if (chosen[0].name.empty() && bands > columns) chosen[0].name = "channel";
  return chosen;
}

void apply_axes(Raster& raster, const std::array<ArrayAxis, 3>& axes, const Attributes& attributes) {
  const auto& [bands, rows, columns] = axes;
  const bool has_channels = is_one_of(bands.name, {"channel", "channels", "rgb", "rgba", "color", "colour"});
  raster.is_series = !has_channels && !is_one_of(bands.name, {"", "band", "bands", "variable"});
  // Three or four bands of bytes are colours, as in a TIFF, unless they are said to be something else.
  const bool has_bytes = raster.bands.front().type == "u1" || attribute(attributes, "encoding.dtype") == "u1";
  if (!attributes.contains("colorinterp") && (has_channels || (has_bytes && !raster.is_series)))
    name_as_colours(raster.bands);
  if (raster.transform || !raster.control_points.empty()) return;

  const std::vector<double> stated = numbers_in(attribute(attributes, "GeoTransform"));
  const bool has_coordinates = rows.coordinates.size() > 1 && columns.coordinates.size() > 1;
  // rioxarray numbers the pixels of a file that has no place, and states this transform.
  if (raster.crs.empty() && stated == std::vector<double>{0, 1, 0, 0, 0, 1}) return;
  if (stated.size() == 6 && (!has_coordinates || stated[2] != 0 || stated[4] != 0)) {
    std::ranges::copy(stated, raster.transform.emplace().begin());
  } else if (has_coordinates) {
    const bool is_numbered = raster.crs.empty() && numbers_pixels(rows) && numbers_pixels(columns);
    if (!is_numbered || is_longitude(columns)) place_by_coordinates(raster, rows, columns);
  } else {
    bool has_any = !raster.crs.empty() || !rows.coordinates.empty() || !columns.coordinates.empty();
    bool runs_northward = false;
    for (const auto& [name, text] : attributes) {
      if (!name.starts_with("coordinates.")) continue;
      has_any = true;
      const std::vector<double> ends = numbers_in(text);
      if (lower_case(name).find("lat") != std::string::npos && ends.size() == 2)
        runs_northward = ends[0] < ends[1];
    }
    if (has_any) raster.unread_place = "it has no coordinates along both its rows and its columns";
    flip(raster, false, runs_northward);
  }
}

GeoTransform transform_of(const Georeference& place) {
  return {place.west, place.x_step, 0, place.north, 0, -place.y_step};
}

}  // namespace scarp
