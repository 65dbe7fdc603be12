#include "scarp/gen/subdivision/displacement.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/subdivision/lattice.hpp"

namespace scarp {
namespace {

/// The raster is made in blocks of at most this size, whose lattices stay in the cache.
constexpr Size block_size{520, 260};

/// A tile needs whole cells both ways. Cells are added until they are stretched by no more than this.
constexpr double max_stretch = 1.12;

/// One direction of the raster: `cells` base cells span `intervals` of its samples.
struct Axis {
  int cells = 0;
  int intervals = 0;
  double start = 0.5;  ///< The half cell makes base edges cross the raster's interior.

  /// In base cells.
  double position(int sample) const { return static_cast<double>(sample) * cells / intervals + start; }
  double samples_per_cell() const { return static_cast<double>(intervals) / cells; }
};

struct View {
  Axis x;
  Axis y;
};

View view_of(Size size, int cells, bool tile) {
  const int longer = std::max(size.width, size.height) - 1;
  const int shorter = std::min(size.width, size.height) - 1;
  if (!tile) return {{cells, longer}, {cells, longer}};
  for (;; ++cells) {
    const double ideal = static_cast<double>(cells) * shorter / longer;
    const int whole = std::max(1, static_cast<int>(std::lround(ideal)));
    if (whole > ideal * max_stretch || ideal > whole * max_stretch) continue;
    const Axis along{cells, longer};
    const Axis across{whole, shorter};
    return size.width >= size.height ? View{along, across} : View{across, along};
  }
}

int levels_to_resolve(const Scheme& scheme, const View& view) {
  const double cell = std::max(view.x.samples_per_cell(), view.y.samples_per_cell());
  const int points_per_point = scheme.shape == CellShape::hexagon ? 3 : 4;
  int levels = 0;
  for (double points = 1; points < cell * cell; points *= points_per_point) ++levels;
  return levels;
}

int floor_of(double value) {
  const int truncated = static_cast<int>(value);
  return truncated - (value < truncated ? 1 : 0);
}

/// The weights of four lattice points in a row, from `first`.
struct Taps {
  int first = 0;
  std::array<float, 4> weights{};
};

/// Linear weights keep coarse cells flat. On a lattice as fine as the raster they would blur some samples
/// more than others, in bands that measure as creases; Catmull-Rom's hardly do.
Taps taps_at(double place, bool cubic) {
  const int below = floor_of(place);
  const auto t = static_cast<float>(place - below);
  const float s = 1 - t;
  if (!cubic) return {below - 1, {0, s, t, 0}};
  return {below - 1,
          {-t * s * s / 2, s + t * s * (1 - 1.5F * t), t + t * s * (1 - 1.5F * s), -t * t * s / 2}};
}

/// Samples the lattice onto blocks of a raster.
struct Sampler {
  const Scheme& scheme;
  const Lattice& lattice;
  View view;
  int levels = 0;
  bool resolved = false;  ///< Whether the lattice is as fine as the raster.
  Grid<float>& heights;

  Point place(int x, int y) const {
    return scheme.place({view.x.position(x), view.y.position(y)}, scheme.rounds(levels));
  }

  Patch patch_under(Region block, int margin) const {
    // A triangular lattice leans, so its first column is under the block's lower left corner.
    const Step first{floor_of(place(block.first.i, block.last.j).x), floor_of(place(0, block.first.j).y)};
    const Step last{floor_of(place(block.last.i, block.first.j).x), floor_of(place(0, block.last.j).y)};
    return lattice.patch(Region{first, last}.grown(margin));
  }

  void from_squares(Region block) const {
    const Patch patch = patch_under(block, 2);
    std::vector<Taps> columns;
    for (int x = block.first.i; x <= block.last.i; ++x) columns.push_back(taps_at(place(x, 0).x, resolved));
    const auto weighted = [](const Taps& taps, const float* values, std::ptrdiff_t stride) {
      return (taps.weights[0] * values[0] + taps.weights[1] * values[stride]) +
             (taps.weights[2] * values[2 * stride] + taps.weights[3] * values[3 * stride]);
    };
    const int width = patch.heights.width();
    std::vector<float> line(width);
    for (int y = block.first.j; y <= block.last.j; ++y) {
      const Taps rows = taps_at(place(0, y).y, resolved);
      const float* top = &patch.at(patch.first.i, rows.first);
      for (int n = 0; n < width; ++n) line[n] = weighted(rows, top + n, width);
      float* out = &heights(block.first.i, y);
      for (const Taps& taps : columns) *out++ = weighted(taps, &line[taps.first - patch.first.i], 1);
    }
  }

  void from_triangles(Region block) const {
    // Half way through a round of hexagons, the lattice's axes are (1, 1) and (−1, 2).
    const bool turned = levels % scheme.levels_per_round() != 0;
    const Step a = turned ? Step{1, 1} : Step{1, 0};
    const Step b = turned ? Step{-1, 2} : Step{0, 1};
    const Patch patch = patch_under(block, turned ? 4 : 2);
    const std::ptrdiff_t along_a = a.i + a.j * patch.heights.width();
    const std::ptrdiff_t along_b = b.i + b.j * patch.heights.width();
    const double step = scheme.scale(scheme.rounds(levels)) / view.x.samples_per_cell();
    for (int y = block.first.j; y <= block.last.j; ++y) {
      const Point start = place(0, y);
      for (int x = block.first.i; x <= block.last.i; ++x) {
        Point at{start.x + x * step, start.y};
        if (turned) at = {(2 * at.x + at.y) * (1.0 / 3), (at.y - at.x) * (1.0 / 3)};
        const int p = floor_of(at.x);
        const int q = floor_of(at.y);
        const auto u = static_cast<float>(at.x - p);
        const auto v = static_cast<float>(at.y - q);
        const float* corner = &patch.at(p * a.i + q * b.i, p * a.j + q * b.j);
        // The cell is two triangles; `beyond` is the weight of the second one's own corner.
        const float beyond = std::max(u + v - 1, 0.0F);
        heights(x, y) = (1 - u - v + beyond) * corner[0] + (u - beyond) * corner[along_a] +
                        (v - beyond) * corner[along_b] + beyond * corner[along_a + along_b];
      }
    }
  }
};

Tiling on_raster(Tiling tiling, const View& view) {
  const Point scale{view.x.samples_per_cell(), view.y.samples_per_cell()};
  tiling.origin = {(tiling.origin.x - view.x.position(0)) * scale.x,
                   (tiling.origin.y - view.y.position(0)) * scale.y};
  tiling.edge = {tiling.edge.x * scale.x, tiling.edge.y * scale.y};
  return tiling;
}

}  // namespace

void Displacement::declare(Parameters& p) {
  roughness_.declare(p, hurst_margin_);
  p.add("cells", cells_, takes::whole(1, 1024), "How many edges of a base cell span the longer side.");
  p.add(
      "tile", tile_, takes::on_off(),
      "Make opposite edges match; square lattices only. An oblong may get more cells, to keep them square.");
}

void Displacement::settle(const Value& table, const Request& /*request*/) {
  roughness_.settle(table);
  if (tile_ && scheme().shape != CellShape::square) {
    refuse_key(table, "tile",
               "a triangular lattice cannot tile a raster; tile works with square, diamond-square, "
               "square-square and lewis");
  }
}

Terrain Displacement::generate(const Request& request) const {
  const Scheme rules = scheme();
  const Size size = request.size;
  View view = view_of(size, cells_, tile_);
  const int needed = levels_to_resolve(rules, view);
  const int levels = roughness_.levels(needed);
  // The finest points then fall on the samples, where the sizes allow, and not half way between them.
  if (rules.replaces) view.x.start = view.y.start = rules.position({}, needed).x;
  const Lattice lattice(rules,
                        {.seed = request.seed,
                         .hurst = roughness_.hurst(),
                         .base_spacing = 1.0 / std::max(view.x.cells, view.y.cells),
                         .levels = levels,
                         .period = tile_ ? std::optional(Step{view.x.cells, view.y.cells}) : std::nullopt});

  Terrain terrain = blank_terrain(size);
  for (int level = 0; level <= levels; ++level)
    terrain.tilings.push_back(on_raster(rules.tiling(level), view));

  const Sampler sampler{rules, lattice, view, levels, levels == needed, terrain.heights};
  const int across = (size.width - 1) / block_size.width + 1;
  const int down = (size.height - 1) / block_size.height + 1;
  StepCounter counter(request.progress, "terrain", across * down);
  parallel_for(across * down, [&](int index) {
    const int column = index % across;
    const int row = index / across;
    const Region block{{column * size.width / across, row * size.height / down},
                       {(column + 1) * size.width / across - 1, (row + 1) * size.height / down - 1}};
    rules.shape == CellShape::square ? sampler.from_squares(block) : sampler.from_triangles(block);
    counter.step();
  });
  return terrain;
}

AlgorithmEntry displacement_entry(AlgorithmInfo info, Displacement::SchemeFor scheme, double hurst_margin) {
  info.family = Family::displacement;
  info.tiles = scheme(0.5).shape == CellShape::square ? Tiles::on_request : Tiles::never;
  info.complexity = "n";
  return {std::move(info), [=] { return std::make_unique<Displacement>(scheme, hurst_margin); }};
}

}  // namespace scarp
