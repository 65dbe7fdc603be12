#include "scarp/core/heights/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/geo/ellipsoid.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// Between samples `below` and `below + 1`. A share of 0 leaves the second out, even if it is a hole.
struct Between {
  int below = 0;
  float share = 0;

  explicit Between(double place) {
    const double nearest = std::round(place);
    if (std::abs(place - nearest) < 0.01) place = nearest;
    below = static_cast<int>(std::floor(place));
    share = static_cast<float>(place - below);
  }

  template <class Sample>
  float blend(const Sample& sample) const {
    return share == 0 ? sample(below) : std::lerp(sample(below), sample(below + 1), share);
  }
};

}  // namespace

Georeference resized_place(Georeference place, Size from, Size to) {
  place.x_step *= static_cast<double>(from.width) / to.width;
  place.y_step *= static_cast<double>(from.height) / to.height;
  return place;
}

bool is_same_grid(const Georeference& first, const Georeference& second, Size size) {
  constexpr double tolerance = 1e-3;  // Cells.
  const Extent a = first.extent(size);
  const Extent b = second.extent(size);
  return std::max(std::abs(a.west - b.west), std::abs(a.east - b.east)) < tolerance * first.x_step &&
         std::max(std::abs(a.south - b.south), std::abs(a.north - b.north)) < tolerance * first.y_step;
}

bool covers_the_globe(const Georeference& place, Size size) {
  // A grid whose samples lie on the poles and on both sides of the seam is a cell larger.
  const auto spans = [](double step, int count, double degrees) {
    return step <= 180 && std::abs(step * (count - 0.5) - degrees) < 0.75 * step;
  };
  return (place.in_degrees || place.crs.empty()) && std::abs(place.west) <= 540 &&
         spans(place.x_step, size.width, 360) && spans(place.y_step, size.height, 180) &&
         std::abs(place.north - place.y_step * size.height / 2) < place.y_step;
}

Georeference whole_globe(Size size, std::string crs) {
  return {-180, 90, 360.0 / size.width, 180.0 / size.height, std::move(crs), true};
}

std::optional<Georeference> written_place(const Terrain& terrain) {
  if (!terrain.georeference && terrain.domain == Domain::plane) {
    if (!terrain.cell_size) return std::nullopt;
    const auto [east, north] = *terrain.cell_size;
    return Georeference{0, north * terrain.heights.height(), east, north};
  }
  Georeference place = own_coordinates(terrain);
  // A generated planet has no ellipsoid, and other programs need one to take its degrees as such.
  if (place.crs.empty() && place.in_degrees && (!terrain.georeference || !terrain.cell_size))
    place.crs = SRS_WKT_WGS84_LAT_LONG;
  if (place.crs.empty()) return place;
  const GdalSession session;
  const CrsHandle crs = parse_crs(place.crs);
  // Heights that were scaled no longer fit a datum in another unit.
  if (OSRIsVertical(crs.get()) != 0 &&
      std::abs(OSRGetTargetLinearUnits(crs.get(), "VERT_CS", nullptr) / terrain.metres_per_unit - 1) > 1e-5) {
    place.crs = wkt_of(horizontal(crs.get()).get());
  }
  return place;
}

bool looks_like_degrees(const Extent& bounds, double step, double relief) {
  const auto [west, south, east, north] = bounds;
  if (west < -181 || east > 361 || north > 91 || south < -91) return false;
  const double steepness = relief / std::max(east - west, north - south);
  return (step < 0.1 && steepness > 1) || (step < 1 && steepness > 100);
}

std::optional<CellSize> ground_cell(const Georeference& place, Size size) {
  if (place.crs.empty() && !place.in_degrees) return std::nullopt;
  const GdalSession session;
  const CellSize unit = ground_metres_per_unit(
      parse_crs(place.crs.empty() ? SRS_WKT_WGS84_LAT_LONG : place.crs).get(),
      {place.west + place.x_step * size.width / 2, place.north - place.y_step * size.height / 2});
  return CellSize{place.x_step * unit.east, place.y_step * unit.north};
}

double parallel_length(const Extent& degrees) {
  return std::cos((degrees.south + degrees.north) / 2 * std::numbers::pi / 180);
}

Size sphere_size(Size size) { return {std::max(size.width / 2, 1) * 2, std::max(size.width / 2, 1)}; }

Grid<float> onto_sphere(Grid<float> heights, const Georeference& placement) {
  const Size size = sphere_size(heights.size());
  const Georeference target = whole_globe(size);
  const auto column_of = [&](int x) {
    return Between((target.west + (x + 0.5) * target.x_step - placement.west) / placement.x_step - 0.5);
  };
  const auto row_of = [&](int y) {
    return Between((placement.north - (target.north - (y + 0.5) * target.y_step)) / placement.y_step - 0.5);
  };
  const auto is_first = [](Between place) { return place.below == 0 && place.share == 0; };
  if (size == heights.size() && is_first(column_of(0)) && is_first(row_of(0))) return heights;

  require_room(size, sizeof(float));
  const int period = std::clamp(static_cast<int>(std::lround(360 / placement.x_step)), 1, heights.width());
  Grid<float> sphere(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      sphere(x, y) = row_of(y).blend([&](int row) {
        return column_of(x).blend([&](int column) {
          return heights((column % period + period) % period, std::clamp(row, 0, heights.height() - 1));
        });
      });
    }
  });
  return sphere;
}

}  // namespace scarp
