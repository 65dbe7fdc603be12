// The samples that the terrain needs are averaged into cells of about a texel, a strip at a time, and each
// texel is then interpolated among those cells.
#include "scarp/core/rasters/laid_raster.hpp"

#include <fmt/core.h>

#include <climits>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/colour_reader.hpp"
#include "scarp/core/rasters/texel_map.hpp"
#include "scarp/core/rasters/value_reader.hpp"

namespace scarp {
namespace {

/// Values come from an overview only past this many samples, since its averages hide the extremes.
constexpr double most_exact_samples = 1 << 27;

constexpr double bytes_a_texel = 48;  ///< Its place, its cell and its colour.

/// Shares and parts of a sample below this are rounding.
constexpr float negligible = 2e-3F;

// Each kind of cell can take in a share of another.

struct ColourCell {
  Rgba sum{0, 0, 0, 0};

  void add(const ColourCell& other, float share) {
    sum = {sum.red + share * other.sum.red, sum.green + share * other.sum.green,
           sum.blue + share * other.sum.blue, sum.alpha + share * other.sum.alpha};
  }
};

struct ValueCell {
  float sum = 0;
  float weight = 0;
  ValueRange range;

  static ValueCell of(float value) {
    return std::isnan(value) ? ValueCell()
                             : ValueCell{value, 1, {value, value, value > 0 ? value : INFINITY}};
  }

  void add(const ValueCell& other, float share) {
    sum += share * other.sum;
    weight += share * other.weight;
    range.add(other.range);
  }

  /// Where all the values are equal it is that value, whatever the rounding.
  float mean() const { return weight > 0 ? std::clamp(sum / weight, range.low, range.high) : NAN; }
};

/// The class with the most ground, if it has over half: Boyer and Moore's vote.
struct ClassCell {
  float code = NAN;
  float lead = 0;

  static ClassCell of(float value) { return {value, std::isnan(value) ? 0.F : 1.F}; }

  void add(const ClassCell& other, float share) {
    if (std::isnan(other.code)) return;
    lead += (other.code == code ? share : -share) * other.lead;
    if (lead < 0 || std::isnan(code)) *this = {other.code, -lead};
  }
};

/// The part of a raster that the texels lie on, and the grid of cells that it is averaged into.
struct Coverage {
  SampleWindow window;
  Size cells;
  Point step;  ///< Samples to a texel, along each of the raster's axes.

  double reduction() const { return std::min(step.x, step.y); }
};

bool is_inside(std::array<float, 2> place, Size raster) {
  return place[0] >= 0 && place[1] >= 0 && place[0] <= static_cast<float>(raster.width) &&
         place[1] <= static_cast<float>(raster.height);
}

Coverage coverage_of(const TexelMap& map, Size raster) {
  std::array<Bounds, 2> reach{{{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
  std::array<std::vector<double>, 2> steps;  // Samples to a texel, in the middle of each row.
  for (int y = 0; y < map.height(); ++y) {
    std::vector<int> inside;
    for (int x = 0; x < map.width(); ++x) {
      if (!is_inside(map(x, y), raster)) continue;
      inside.push_back(x);
      for (const int axis : {0, 1})
        reach[axis] = {std::min<double>(reach[axis].min, map(x, y)[axis]),
                       std::max<double>(reach[axis].max, map(x, y)[axis])};
    }
    for (int axis = 0; axis < 2 && !inside.empty(); ++axis) {
      const int x = inside[inside.size() / 2];
      // The lesser step of the two is never that across a seam. A side with no neighbour gives NaN.
      const auto step = [&](int east, int south) {
        const bool exists =
            x + east >= 0 && x + east < map.width() && y + south >= 0 && y + south < map.height();
        return exists ? std::abs(map(x + east, y + south)[axis] - map(x, y)[axis]) : NAN;
      };
      const double length = std::hypot(std::fmax(std::fmin(step(1, 0), step(-1, 0)), 0),
                                       std::fmax(std::fmin(step(0, 1), step(0, -1)), 0));
      steps[axis].push_back(length);
    }
  }
  if (steps[0].empty()) return {};
  const auto along = [&](int axis, int samples) {
    std::ranges::sort(steps[axis]);
    const double step = steps[axis][steps[axis].size() / 2];
    const double half = std::max(step, 1.0) / 2 - negligible;
    const auto first =
        static_cast<int>(std::clamp<double>(std::floor(reach[axis].min - half), 0, samples - 1));
    const int count = static_cast<int>(std::min<double>(std::ceil(reach[axis].max + half), samples)) - first;
    return std::tuple(first, count, std::max(1, static_cast<int>(std::lround(count / std::max(step, 1.0)))),
                      step);
  };
  const auto [left, width, columns, across] = along(0, raster.width);
  const auto [top, height, rows, down] = along(1, raster.height);
  return {{left, top, {width, height}}, {columns, rows}, {across, down}};
}

/// Calls `add(cell, share)` for the one or two of `cells` that sample `index` of `samples` lies in.
template <class Add>
void spread(int index, int samples, int cells, const Add& add) {
  const std::int64_t start = std::int64_t{index} * cells;
  const auto cell = static_cast<int>(start / samples);
  const auto inside = std::min<std::int64_t>(cells, std::int64_t{cell + 1} * samples - start);
  add(cell, static_cast<float>(inside) / static_cast<float>(samples));
  if (inside < cells) add(cell + 1, static_cast<float>(cells - inside) / static_cast<float>(samples));
}

template <class Cell, class Reader, class Convert>
Grid<Cell> averaged(Reader& reader, const Coverage& coverage, const Convert& cell_of) {
  const auto [left, top, size] = coverage.window;
  require_memory(sizeof(Cell) * static_cast<double>(coverage.cells.area()), "the drape");
  struct Share {
    int sample;
    int cell;
    float share;
  };
  std::vector<Share> shares;
  for (int x = 0; x < size.width; ++x)
    spread(x, size.width, coverage.cells.width, [&](int cell, float share) {
      shares.push_back({x, cell, share});
    });
  const int step = strip_rows(size.width);
  Grid<Cell> cells;
  do {
    cells = Grid<Cell>(coverage.cells);
    for (int first = 0, rows = 0; first < size.height; first += rows) {
      rows = std::min(step - (top + first) % step, size.height - first);
      const auto strip = reader.read({left, top + first, {size.width, rows}});
      // Each task fills one row of cells, from the rows of this strip that reach it.
      const auto cell_row = [&, whole = size.height](int y) {
        return static_cast<int>(std::int64_t{y} * cells.height() / whole);
      };
      std::vector<std::vector<Share>> sources(cell_row(first + rows - 1) - cell_row(first) + 2);
      for (int y = 0; y < rows; ++y) {
        spread(first + y, size.height, cells.height(), [&](int cell, float share) {
          sources[cell - cell_row(first)].push_back({y, cell, share});
        });
      }
      parallel_for(static_cast<int>(sources.size()), [&](int index) {
        for (const Share& row : sources[index]) {
          for (const Share& column : shares)
            cells(column.cell, row.cell)
                .add(cell_of(strip(column.sample, row.sample)), row.share * column.share);
        }
      });
    }
  } while (reader.revise());
  return cells;
}

/// Calls `visit(x, y, nearest, blend)` for each texel on the raster, with its nearest cell and the bilinear
/// blend of its four. The rows are visited in parallel.
template <class Cell, class Visit>
void for_each_texel(const TexelMap& map, Size raster, const Coverage& coverage, const Grid<Cell>& cells,
                    const Visit& visit) {
  const SampleWindow& window = coverage.window;
  const auto along = [](float place, int first, int samples, int count) {
    const double at =
        std::clamp((static_cast<double>(place) - first) * count / samples - 0.5, 0.0, count - 1.0);
    const auto below = static_cast<int>(at + negligible);
    const auto share = static_cast<float>(at - below);
    return std::pair(below, share < negligible ? 0 : share);
  };
  parallel_for(map.height(), [&](int y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!is_inside(map(x, y), raster)) continue;
      const auto [column, east] = along(map(x, y)[0], window.left, window.size.width, cells.width());
      const auto [row, south] = along(map(x, y)[1], window.top, window.size.height, cells.height());
      Cell blend;
      for (const int corner : {0, 1, 2, 3}) {
        const float share = (corner % 2 == 0 ? 1 - east : east) * (corner < 2 ? 1 - south : south);
        if (share > 0) blend.add(cells(column + corner % 2, row + corner / 2), share);
      }
      visit(x, y, cells(column + (east >= 0.5F ? 1 : 0), row + (south >= 0.5F ? 1 : 0)), blend);
    }
  });
}

/// Moves the reader, and the map with it, to an overview that is at most `reduction` times coarser.
template <class Reader>
void coarsen(Reader& reader, double reduction, TexelMap& map, Coverage& coverage) {
  const Size whole = reader.raster().size;
  reader.coarsen(reduction);
  const Size coarse = reader.raster().size;
  if (coarse == whole) return;
  for (auto& [column, row] : map.values()) {
    column *= static_cast<float>(coarse.width) / static_cast<float>(whole.width);
    row *= static_cast<float>(coarse.height) / static_cast<float>(whole.height);
  }
  coverage = coverage_of(map, coarse);
}

LaidRaster laid_picture(ColourReader reader, TexelMap map, Coverage coverage) {
  coarsen(reader, coverage.reduction(), map, coverage);
  const auto cells =
      averaged<ColourCell>(reader, coverage, [](const Rgba& pixel) { return ColourCell{pixel}; });
  LaidRaster laid{.picture = Image(map.size(), {0, 0, 0, 0}), .notes = reader.raster().notes};
  for_each_texel(map, reader.raster().size, coverage, cells,
                 [&](int x, int y, const ColourCell& /*nearest*/, const ColourCell& blend) {
                   laid.picture(x, y) = blend.sum;
                 });
  return laid;
}

LaidRaster laid_values(ValueReader reader, TexelMap map, Coverage coverage, bool is_categorical) {
  const double excess = std::sqrt(static_cast<double>(coverage.window.size.area()) / most_exact_samples);
  if (excess > 1) coarsen(reader, std::min(coverage.reduction(), 2 * excess), map, coverage);
  const Size raster = reader.raster().size;
  LaidRaster laid{
      .values = Grid<float>(map.size(), NAN), .name = reader.band().title, .unit = reader.band().unit};
  std::vector<ValueRange> rows(map.height());
  if (is_categorical) {
    for_each_texel(map, raster, coverage, averaged<ClassCell>(reader, coverage, ClassCell::of),
                   [&](int x, int y, const ClassCell& nearest, const ClassCell& /*blend*/) {
                     laid.values(x, y) = nearest.code;
                   });
  } else {
    // Below this each sample is the nearest of some texel, so those beyond the terrain's edge need not count.
    const bool is_enlarged = coverage.reduction() < std::sqrt(0.5);
    const auto cells =
        averaged<ValueCell>(reader, coverage, [](float value) { return ValueCell::of(value); });
    for_each_texel(
        map, raster, coverage, cells, [&](int x, int y, const ValueCell& nearest, const ValueCell& blend) {
          if (nearest.weight == 0) return;
          const float value = laid.values(x, y) = blend.mean();
          rows[y].add(is_enlarged ? nearest.range : blend.range);
          rows[y].add(
              {value, value});  // It is not the least positive: a blend with 0 can be as small as any.
        });
  }
  for (const ValueRange& row : rows) laid.range.add(row);
  for (const auto& [code, colour] : reader.band().palette)
    laid.palette[code] = rgb(colour[0] << 16 | colour[1] << 8 | colour[2]);
  laid.notes = reader.notes("");
  return laid;
}

/// Whether the raster has a place of its own that differs from the terrain's whole rectangle.
bool must_be_moved(const Raster& raster, const Terrain& terrain, const Georeference& own) {
  const bool has_same_size = raster.size == terrain.heights.size();
  if (!raster.transform && raster.control_points.empty()) {
    if (!raster.unread_place.empty() && terrain.georeference && !has_same_size)
      refuse(raster.unread_place + ", so it cannot be placed. Bring it onto a map's grid, as gdalwarp does.");
    return false;
  }
  if (!terrain.georeference && terrain.domain == Domain::plane) {
    if (raster.crs.empty() || has_same_size) return false;
    refuse("it has a place on a map, and the terrain has none to match it to");
  }
  const bool is_same_system = raster.crs.empty() || own.crs.empty() || is_same_map(raster.crs, own.crs);
  return !has_same_size || raster.transform != transform_of(own) || !is_same_system;
}

Size fitted(Size shape, double longer_side) {
  const double scale = longer_side / std::max(shape.width, shape.height);
  return {std::max(1, static_cast<int>(std::lround(shape.width * scale))),
          std::max(1, static_cast<int>(std::lround(shape.height * scale)))};
}

/// Renderers save a quantity as an EXR whose three colours are equal, or in red alone.
bool holds_one_quantity(const Raster& raster) try {
  ValueReader(raster, {}).read({0, 0, raster.size});
  return true;
} catch (const Error&) {
  return false;
}

/// Refuses to guess which of several quantities is meant.
void require_one_quantity(const ValueReader& reader, const Laying& laying) {
  const std::vector<std::string>& variables = reader.raster().variables;
  if (!laying.band && !variables.empty())
    refuse(fmt::format("its variables are {}; choose one with `band`", list_bands(variables)));
  if (reader.surfaces() == 1 || (laying.band && variables.empty())) return;
  refuse(fmt::format("it has {} bands, and they are not red, green and blue; {}", reader.surfaces(),
                     laying.band ? "save the one that you want by itself" : "choose one with `band`"));
}

HeightFileOptions options_of(const Laying& laying) { return {.band = laying.band}; }

LaidRaster laid(Raster raster, const Terrain& terrain, const Laying& laying) {
  const Georeference own = own_coordinates(terrain);
  const Extent extent = own.extent(terrain.heights.size());
  const bool is_moved = must_be_moved(raster, terrain, own);
  const int native_side = std::max(raster.size.width, raster.size.height);
  const Size size = is_moved ? fitted(terrain.heights.size(), laying.longer_side)
                             : fitted(raster.size, std::min(native_side, laying.longer_side));
  require_memory(bytes_a_texel * static_cast<double>(size.area()), "the drape");
  TexelMap map = is_moved ? projected_map(raster, own, extent, size) : stretched_map(raster.size, size);
  const Coverage coverage = coverage_of(map, raster.size);
  const std::string doubt = is_moved && raster.crs.empty() ? "; it names no coordinate system" : "";
  const bool wants_values = laying.is_categorical || (laying.band && raster.variables.empty());

  const Size ground = terrain.heights.size();
  const bool is_transposed =
      !is_moved && raster.size != ground && raster.size == Size{ground.height, ground.width};

  LaidRaster result;
  if (coverage.cells == Size()) {
    // It lies elsewhere.
  } else if (!wants_values && is_picture(raster) && !(raster.is_linear && holds_one_quantity(raster))) {
    result = laid_picture({std::move(raster), laying.levels}, std::move(map), coverage);
  } else {
    // The numbers are wanted, and not the colours that a palette gives them.
    for (Band& band : raster.bands) band.type = band.palette.empty() ? band.type : "";
    ValueReader reader(std::move(raster), options_of(laying));
    require_one_quantity(reader, laying);
    result = laid_values(std::move(reader), std::move(map), coverage, laying.is_categorical);
  }
  if (std::ranges::all_of(result.values.values(), [](float value) { return std::isnan(value); }) &&
      std::ranges::all_of(result.picture.values(), [](const Rgba& pixel) { return pixel.alpha == 0; })) {
    refuse(fmt::format(
        "it has no data that overlaps the terrain, which lies from {:.8g} to {:.8g} in x and {:.8g} to "
        "{:.8g} in y{}",
        extent.west, extent.east, extent.south, extent.north, doubt));
  }
  if (is_transposed)
    result.notes.emplace_back(
        "The drape has the terrain's rows as its columns, and is stretched over it. It may be transposed.");
  return result;
}

Size resolution_of(const Raster& raster, const Terrain& terrain) {
  constexpr int probes = 256;  // Each way.
  const Georeference own = own_coordinates(terrain);
  if (!must_be_moved(raster, terrain, own)) return raster.size;
  const TexelMap map = projected_map(raster, own, own.extent(terrain.heights.size()), {probes, probes});
  const Point step = coverage_of(map, raster.size).step;
  return {static_cast<int>(std::lround(step.x * probes)), static_cast<int>(std::lround(step.y * probes))};
}

}  // namespace

Codec<BandChoice> band_codec() {
  return {{"a number from 1, or a name"},
          [](const Value& value) -> std::optional<BandChoice> {
            if (const auto* name = value.as<std::string>(); name && !name->empty()) return *name;
            return takes::whole(1, INT_MAX).decode(value);
          },
          [](const BandChoice& band) {
            return std::visit([](const auto& choice) { return Value(choice); }, band);
          }};
}

Size resolution_on(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying) {
  return reading(file, [&] { return resolution_of(open_raster(file, options_of(laying)), terrain); });
}

Size resolution_on(const RasterArray& array, const Terrain& terrain) {
  return reading_named("the drape's array", [&] { return resolution_of(open_raster(array), terrain); });
}

LaidRaster lay_raster(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying) {
  return reading(file, [&] { return laid(open_raster(file, options_of(laying)), terrain, laying); });
}

LaidRaster lay_raster(const RasterArray& array, const Terrain& terrain, const Laying& laying) {
  return reading_named("the drape's array", [&] { return laid(open_raster(array), terrain, laying); });
}

}  // namespace scarp
