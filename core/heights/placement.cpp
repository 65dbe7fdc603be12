#include "scarp/core/heights/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

double middle_y(const Placement& placement, Size size) {
  return placement.y + placement.y_step * size.height / 2;
}

/// A grid with no stated units is in degrees if it could be, and if as lengths its relief would dwarf it.
bool is_in_degrees(const Placement& placement, const Grid<float>& heights) {
  if (placement.units != Placement::Units::unstated) return placement.units == Placement::Units::degrees;
  if (covers_the_globe(placement, heights.size())) return true;
  const double east = placement.x + placement.x_step * heights.width();
  const double south = placement.y + placement.y_step * heights.height();
  if (placement.x < -181 || east > 361 || placement.y > 91 || south < -91) return false;
  const double steepness = height_range(heights).span() / std::max(east - placement.x, placement.y - south);
  return (placement.x_step < 0.1 && steepness > 1) || (placement.x_step < 1 && steepness > 100);
}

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

CellSize metres_per_degree(double latitude) {
  constexpr double radians = std::numbers::pi / 180;
  constexpr double equatorial_radius = 6378137;
  constexpr double eccentricity_squared = 0.00669437999014;
  const double squash = 1 - eccentricity_squared * std::pow(std::sin(latitude * radians), 2);
  const double normal_radius = equatorial_radius / std::sqrt(squash);
  return {radians * normal_radius * std::cos(latitude * radians),
          radians * normal_radius * (1 - eccentricity_squared) / squash};
}

bool covers_the_globe(const Placement& placement, Size size) {
  // A grid whose samples lie on the poles and on both sides of the seam is a cell larger.
  const auto spans = [](double step, int count, double degrees) {
    return std::abs(std::abs(step) * (count - 0.5) - degrees) < 0.75 * std::abs(step);
  };
  return placement.units != Placement::Units::lengths && std::abs(placement.x) <= 540 &&
         std::max(std::abs(placement.x_step), std::abs(placement.y_step)) <= 180 &&
         spans(placement.x_step, size.width, 360) && spans(placement.y_step, size.height, 180) &&
         std::abs(middle_y(placement, size)) < std::abs(placement.y_step);
}

Placement whole_globe(Size size) {
  return {-180, 90, 360.0 / size.width, -180.0 / size.height, Placement::Units::degrees};
}

std::optional<Placement> placement_for(const Terrain& terrain) {
  if (terrain.domain == Domain::sphere) return whole_globe(terrain.heights.size());
  if (!terrain.cell_size) return std::nullopt;
  // Far enough from the origin that no reader takes it for longitude and latitude.
  const auto [east, north] = *terrain.cell_size;
  return Placement{1000, 1000 + north * terrain.heights.height(), east, -north, Placement::Units::lengths};
}

void turn_north_up(Grid<float>& samples, Placement& placement) {
  if (placement.y_step > 0) {
    for (int y = 0; y < samples.height() / 2; ++y) {
      std::ranges::swap_ranges(samples.row(y), samples.row(samples.height() - 1 - y));
    }
    placement.y += placement.y_step * samples.height();
    placement.y_step = -placement.y_step;
  }
  if (placement.x_step < 0) {
    for (int y = 0; y < samples.height(); ++y) std::ranges::reverse(samples.row(y));
    placement.x += placement.x_step * samples.width();
    placement.x_step = -placement.x_step;
  }
}

CellSize ground_cell(const Placement& placement, const Grid<float>& heights) {
  const CellSize unit = is_in_degrees(placement, heights)
                            ? metres_per_degree(middle_y(placement, heights.size()))
                            : placement.metres_per_step_unit;
  return {placement.x_step * unit.east, -placement.y_step * unit.north};
}

Size sphere_size(Size size) { return {std::max(size.width / 2, 1) * 2, std::max(size.width / 2, 1)}; }

Grid<float> onto_sphere(Grid<float> heights, const Placement& placement) {
  const Size size = sphere_size(heights.size());
  const Placement target = whole_globe(size);
  const auto column_of = [&](int x) {
    return Between((target.x + (x + 0.5) * target.x_step - placement.x) / placement.x_step - 0.5);
  };
  const auto row_of = [&](int y) {
    return Between((target.y + (y + 0.5) * target.y_step - placement.y) / placement.y_step - 0.5);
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
