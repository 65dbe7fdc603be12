// Faulting: cut the sphere by a random plane, raise one side by 1, lower the other, and repeat. A fault
// covers one arc of each parallel, so marking the arcs' ends and summing along the row does them all.
// Source: Voss.
// Artefacts: with great circles every peak has a trench at its antipode; few faults show as arcs.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/hash.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/fault_planes.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp::algorithms {
namespace {

/// For x in −1…1, to 2·10⁻⁸ radians, by the polynomial of Abramowitz and Stegun. Free of branches.
double arcsine(double x) {
  constexpr std::array coefficients = {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810,
                                       -0.0501743046, 0.0889789874, -0.2145988016, 1.5707963050};
  const double size = std::abs(x);
  double sum = 0;
  for (const double coefficient : coefficients) sum = sum * size + coefficient;
  return std::copysign(std::numbers::pi / 2 - std::sqrt(1 - size) * sum, x);
}

/// On the parallel at latitude φ, a fault raises the longitudes λ at which
/// cos(λ − centre) > offset/cos φ − tilt·tan φ.
struct Arcs {
  std::vector<double> offset;
  std::vector<double> tilt;
  std::vector<double> centre;  ///< In columns, plus a width so that no end of an arc is negative.
};

void sum_row(const Arcs& arcs, portable::UnitVector latitude, std::span<float> row) {
  const int width = static_cast<int>(row.size());
  const int count = static_cast<int>(arcs.centre.size());
  const double secant = 1 / latitude.cos;
  const double tangent = latitude.sin / latitude.cos;
  const double quarter = width / 4.0;
  const double columns_per_radian = width / (2 * std::numbers::pi);

  std::vector<int> changes(3 * static_cast<std::size_t>(width));
  constexpr int chunk = 256;
  std::array<int, chunk> starts{};
  std::array<int, chunk> ends{};
  for (int first = 0; first < count; first += chunk) {
    const int used = std::min(chunk, count - first);
    for (int n = 0; n < used; ++n) {
      const double threshold = arcs.offset[first + n] * secant - arcs.tilt[first + n] * tangent;
      const double half = quarter - columns_per_radian * arcsine(std::min(std::max(threshold, -1.0), 1.0));
      starts[n] = static_cast<int>(arcs.centre[first + n] - half);
      ends[n] = static_cast<int>(arcs.centre[first + n] + half);
    }
    for (int n = 0; n < used; ++n) {
      ++changes[starts[n]];
      --changes[ends[n]];
    }
  }

  std::ranges::fill(row, static_cast<float>(-count));
  int raised = 0;
  for (int lap = 0; lap < 3; ++lap) {
    for (int x = 0; x < width; ++x) {
      raised += changes[lap * width + x];
      row[x] += static_cast<float>(2 * raised);
    }
  }
}

/// The same over a region, whose columns are narrower. The arcs' centres are in turns east, plus one.
void sum_region_row(const Arcs& arcs, const Extent& region, portable::UnitVector latitude,
                    std::span<float> row) {
  const auto width = static_cast<double>(row.size());
  const double columns_per_turn = width * 360 / (region.east - region.west);
  const auto column_at = [&](double turns) {
    return static_cast<int>(std::clamp(turns * columns_per_turn + 0.5, 0.0, width));
  };
  std::vector<int> changes(row.size() + 1);
  for (std::size_t n = 0; n < arcs.centre.size(); ++n) {
    const double threshold = (arcs.offset[n] - arcs.tilt[n] * latitude.sin) / latitude.cos;
    const double half = 0.25 - arcsine(std::clamp(threshold, -1.0, 1.0)) / (2 * std::numbers::pi);
    const double centre = std::fmod(arcs.centre[n] - region.west / 360, 1);
    for (const int lap : {-1, 0, 1}) {
      ++changes[column_at(centre + lap - half)];
      --changes[column_at(centre + lap + half)];
    }
  }
  int raised = 0;
  for (std::size_t x = 0; x < row.size(); ++x) {
    raised += changes[x];
    row[x] = static_cast<float>(2 * raised - std::ssize(arcs.centre));
  }
}

/// Fewer faults leave so few heights that each can be told from the next.
constexpr int fewest_for_ground = 32;

class Faults final : public Algorithm {
 public:
  void declare(Parameters& p) override {
    p.add("faults", faults_, takes::whole(0, 1'000'000), "How many cuts. More faults keep the earlier ones.");
    p.add("planes", planes_, takes::choice<FaultPlanes>({"great", "offset"}),
          "Whether planes pass through the centre, which mirrors every peak in a trench at its antipode.");
  }

  Domain domain() const override { return Domain::sphere; }
  Form form() const override { return faults_ < fewest_for_ground ? Form::steps : Form::ground; }

  Terrain generate(const Request& request) const override {
    Terrain terrain = blank_terrain(request.size, Domain::sphere);
    Arcs arcs;
    for (int index = 0; index < faults_; ++index) {
      const FaultPlane plane = fault_plane(request.seed, index, planes_);
      const double equatorial = std::sqrt(1 - plane.north * plane.north);
      arcs.offset.push_back(plane.distance / equatorial);
      arcs.tilt.push_back(plane.north / equatorial);
      // The half column turns truncation into "the first pixel centre beyond".
      arcs.centre.push_back(request.region
                                ? plane.longitude + 1
                                : (std::fmod(plane.longitude + 0.5, 1) + 1) * request.size.width + 0.5);
    }
    for_each_row(request.size.height, request.progress, [&](int y) {
      const portable::UnitVector latitude = latitude_of(y, request.size.height, request.region);
      if (request.region) return sum_region_row(arcs, *request.region, latitude, terrain.heights.row(y));
      sum_row(arcs, latitude, terrain.heights.row(y));
    });
    return terrain;
  }

 private:
  int faults_ = 10'000;
  FaultPlanes planes_ = FaultPlanes::offset;
};

}  // namespace

AlgorithmEntry faults() {
  return {{.name = "faults",
           .summary = "Cuts a sphere by random planes, raising one side of each and lowering the other.",
           .family = Family::faulting,
           .source = "Voss",
           .domains = {Domain::sphere},
           .complexity = "n + faults × √n"},
          make<Faults>};
}

}  // namespace scarp::algorithms
