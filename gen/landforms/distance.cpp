// Danielsson's propagation: sweeps down and up the raster hand on each sample's nearest point of the outline.
// Distances are chords, so one method serves the plane, the sphere and the torus.
#include "scarp/gen/landforms/distance.hpp"

#include <cmath>

#include "scarp/gen/fields/sampling.hpp"
#include "scarp/gen/hydrology/priority_flood.hpp"

namespace scarp {

Grid<float> signed_distance(const Grid<float>& inside, Domain domain, bool tile) {
  using Place = std::array<float, 4>;
  const Size size = inside.size();
  const int count = static_cast<int>(size.area());
  const Sampling sampling({.size = size, .tile = tile}, domain, 1);
  std::vector<Place> places;
  for (int y = 0; y < size.height; ++y) {
    Places row = sampling.row(y);
    for (int x = 0; x < size.width; ++x)
      places.push_back({row.axis(0)[x], row.axis(1)[x], row.axis(2)[x], row.axis(3)[x]});
  }
  const GridTopology topology{size, tile || domain == Domain::sphere, tile};
  const auto is_inside = [&](int sample) { return inside.values()[sample] > 0.5F; };
  Grid<float> distances(size, INFINITY);
  const std::span<float> squares = distances.values();
  std::vector<int> nearest(count, -1);
  // The outline is the samples inside that have a neighbour outside.
  const auto visit = [&](int sample) {
    topology.for_each_neighbour(
        in_reading_order, sample % size.width, sample / size.width, [&](int /*way*/, int other) {
          const int found = is_inside(sample) && !is_inside(other) ? sample : nearest[other];
          if (found < 0 || found == nearest[sample]) return;
          float square = 0;
          for (int axis = 0; axis < 4; ++axis)
            square +=
                (places[sample][axis] - places[found][axis]) * (places[sample][axis] - places[found][axis]);
          if (square < squares[sample]) std::tie(squares[sample], nearest[sample]) = std::pair(square, found);
        });
  };
  for (int round = 0; round < (topology.wraps_east ? 2 : 1); ++round) {
    stop_if_asked();
    for (int sample = 0; sample < count; ++sample) visit(sample);
    for (int sample = count - 1; sample >= 0; --sample) visit(sample);
  }
  if (nearest[0] < 0) return {};
  // Those samples lie half a step within the true outline.
  for (int sample = 0; sample < count; ++sample) {
    squares[sample] = (is_inside(sample) ? 1.0F : -1.0F) * std::sqrt(squares[sample]) +
                      static_cast<float>(sampling.spacing() / 2);
  }
  return distances;
}

}  // namespace scarp
