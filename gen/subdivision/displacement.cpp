#include "scarp/gen/subdivision/displacement.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// The raster is made in blocks of at most this size, whose lattices stay in the cache.
constexpr Size block_size{520, 260};

/// A tile needs whole cells both ways. Cells are added until they are stretched by no more than this.
constexpr double max_stretch = 1.12;

LatticeWindow window_of(Size size, int cells, bool tile) {
  const int longer = std::max(size.width, size.height) - 1;
  const int shorter = std::min(size.width, size.height) - 1;
  if (!tile) return {{cells, longer}, {cells, longer}};
  for (;; ++cells) {
    const double ideal = static_cast<double>(cells) * shorter / longer;
    const int whole = std::max(1, static_cast<int>(std::lround(ideal)));
    if (whole > ideal * max_stretch || ideal > whole * max_stretch) continue;
    const WindowAxis along{cells, longer};
    const WindowAxis across{whole, shorter};
    return size.width >= size.height ? LatticeWindow{along, across} : LatticeWindow{across, along};
  }
}

int levels_to_resolve(const Scheme& scheme, const LatticeWindow& window) {
  const double cell = std::max(window.x.samples_per_cell(), window.y.samples_per_cell());
  const int points_per_point = scheme.shape == CellShape::hexagon ? 3 : 4;
  int levels = 0;
  for (std::int64_t points = 1; static_cast<double>(points) < cell * cell; points *= points_per_point)
    ++levels;
  return levels;
}

Tiling on_raster(Tiling tiling, const LatticeWindow& window) {
  const Point scale{window.x.samples_per_cell(), window.y.samples_per_cell()};
  tiling.origin = {(tiling.origin.x - window.x.position(0)) * scale.x,
                   (tiling.origin.y - window.y.position(0)) * scale.y};
  tiling.edge = {tiling.edge.x * scale.x, tiling.edge.y * scale.y};
  return tiling;
}

}  // namespace

void Displacement::declare(Parameters& p) {
  roughness_.declare(p, hurst_margin_);
  p.add("cells", cells_, takes::whole(1, 1024), "How many edges of a base cell span the longer side.");
  p.add("whole-cells", whole_cells_, takes::on_off(),
        "Start the raster at the side of a base cell, and not half an edge in; cells then counts whole "
        "hexagons. Unset, on where cells is 1.");
  p.add(
      "tile", tile_, takes::on_off(),
      "Make opposite edges match; square lattices only. An oblong may get more cells, to keep them square.");
}

void Displacement::settle(const Value& table, const Request& /*request*/) {
  roughness_.settle(table);
  if (cells_ == 1) whole_cells_ = whole_cells_.value_or(true);
  if (tile_ && scheme().shape != CellShape::square) {
    refuse_key(table, "tile",
               "a triangular lattice cannot tile a raster; tile works on a square one, as in diamond-square");
  }
}

WindowedLattice Displacement::windowed(std::uint64_t seed, Size size) const {
  const Scheme rules = scheme();
  const bool is_whole = whole_cells_.value_or(false);
  const bool counts_hexagons = is_whole && rules.shape == CellShape::hexagon;
  LatticeWindow window = window_of(size, counts_hexagons ? 2 * cells_ : cells_, tile_);
  const int needed = levels_to_resolve(rules, window);
  const int levels = roughness_.levels(needed);
  // The finest points then fall on the samples, where the sizes allow, and not half way between them.
  if (rules.replaces) window.x.start = window.y.start = rules.position({}, needed).x;
  if (is_whole) {
    const double shift = levels == needed ? window.x.start - WindowAxis().start : 0;
    // The box round a hexagon starts above its western corner.
    const Point corner = counts_hexagons ? Point{1, rules.position({0, -1}, 0).y} : Point();
    window.x.start = corner.x + shift;
    window.y.start = corner.y + shift;
  }
  Lattice lattice(rules,
                  {.seed = seed,
                   .hurst = roughness_.hurst(),
                   .base_spacing = 1.0 / std::max(window.x.cells, window.y.cells),
                   .levels = levels,
                   .period = tile_ ? std::optional(Step{window.x.cells, window.y.cells}) : std::nullopt});

  return {std::move(lattice), window, levels == needed};
}

Terrain Displacement::generate(const Request& request) const {
  const Size size = request.size;
  const WindowedLattice seen = windowed(request.seed, size);
  Terrain terrain = blank_terrain(size);
  for (int level = 0; level <= seen.lattice.levels(); ++level)
    terrain.tilings.push_back(on_raster(seen.lattice.scheme().tiling(level), seen.window));

  const LatticeSampler sampler = seen.sampler();
  const int across = (size.width - 1) / block_size.width + 1;
  const int down = (size.height - 1) / block_size.height + 1;
  StepCounter counter(request.progress, "terrain", across * down);
  parallel_for(across * down, [&](int index) {
    const int column = index % across;
    const int row = index / across;
    const Region block{{column * size.width / across, row * size.height / down},
                       {(column + 1) * size.width / across - 1, (row + 1) * size.height / down - 1}};
    sampler.sample(block, terrain.heights);
    counter.step();
  });
  return terrain;
}

AlgorithmEntry displacement_entry(AlgorithmInfo info, const Displacement::SchemeFor& scheme,
                                  double hurst_margin) {
  info.family = Family::displacement;
  info.tiles = scheme(0.5).shape == CellShape::square ? Tiles::on_request : Tiles::never;
  info.complexity = "n";
  info.lattice_rules = LatticeRules::built_in;
  return {std::move(info), [=] { return std::make_unique<Displacement>(scheme, hurst_margin); }};
}

std::unique_ptr<Displacement> displacement_of(const Value& resolved) {
  const Value* name = resolved.find("algorithm");
  if (!name || !algorithm_info(*name->as<std::string>()).is_lattice_scheme()) return nullptr;
  std::unique_ptr<Displacement> scheme(
      static_cast<Displacement*>(make_algorithm(*name->as<std::string>()).release()));
  parameters_of(*scheme).read(resolved, "terrain", {"algorithm", "seed", "size", "filters"});
  scheme->settle(resolved, {});
  return scheme;
}

}  // namespace scarp
