#include <fmt/core.h>

#include "scarp/core/limits.hpp"
#include "scarp/gen/measure/crease_search.hpp"
#include "scarp/gen/measure/exact_moments.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/gen/subdivision/responses.hpp"

namespace scarp {
namespace {

/// The squared curvature that rounding to floats could give a plane as high as a scheme's base.
float negligible_curvature(const Lattice& lattice) {
  const auto base = static_cast<float>(lattice.offset_size(1, 0));
  return 0x1p-44F * base * base;
}

}  // namespace

WindowedLattice exactly_measurable(const Value& terrain) {
  const Recipe recipe(terrain, {.domain = Domain::plane});
  const Value resolved = recipe.resolved();
  const std::string name(recipe.source() == TerrainSource::file ? "a height file" : recipe.algorithm());
  const std::unique_ptr<Displacement> scheme = displacement_of(resolved);
  if (!scheme)
    refuse(name + " is not a displacement scheme, so it has no exact creases: measure it with seeds");
  const Value* filters = resolved.find("filters");
  if (filters && !filters->as<Value::Array>()->empty())
    refuse(name + ": exact creases are those of the scheme alone; with filters, measure it with seeds");
  WindowedLattice seen = scheme->windowed(0, recipe.size());
  if (!seen.sampler().is_separable()) {
    refuse(name +
           ": levels leaves a triangular lattice as flat facets, which have no exact creases; unset it, or "
           "measure with seeds");
  }
  require_crease_room(name, recipe.size(), crease_border);
  const Size size = recipe.size();
  const int cells = std::max(seen.window.x.cells, seen.window.y.cells);
  // The work grows with the square of the cells to a sample, and their creases are too fine to show.
  constexpr int most_cells_per_sample = 2;
  if (const int most = most_cells_per_sample * (std::max(size.width, size.height) - 1); cells > most) {
    refuse(
        fmt::format("{}: cells = {} makes base cells far smaller than a sample, so no crease could show. At "
                    "this size, exact creases take at most {} cells.",
                    name, cells, most));
  }
  const std::size_t copies = seen.lattice.scheme().rules.size() + 4;
  require_memory(static_cast<double>(size.area() * copies) * sizeof(float) * CurvatureSums::planes +
                     response_bytes(seen.lattice),
                 fmt::format("measuring {} exactly with size = {}x{} and cells = {}", name, size.width,
                             size.height, cells));
  return seen;
}

Creasing exact_creases(const Value& terrain, const CreaseOptions& options) {
  require_crease_scale(options.scale);
  const WindowedLattice seen = exactly_measurable(terrain);
  const float negligible = negligible_curvature(seen.lattice);
  const CurvatureSums means = exact_curvatures(seen, options.scale, options.progress);
  std::optional<Creasing> result = find_spike(means, crease_border, negligible);
  if (!result) {
    refuse(
        "the scheme's surfaces are flat over most of their area. Creases are measured against the usual "
        "curvature, so they need ground that is rough throughout: give the rules a deviation, or allow more "
        "levels.");
  }
  find_crease(means, negligible, *result);
  if (options.hurst && seen.resolved) {
    if (const auto law = fit_variogram(exact_variogram(seen))) result->hurst = law->exponent / 2;
  }
  return std::move(*result);
}

}  // namespace scarp
