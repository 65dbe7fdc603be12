// From files to a terrain: survey the tiles, plan their grid, lay them on it, and give it its place and
// scale.
#include "scarp/core/height_file.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/holes.hpp"
#include "scarp/core/heights/mosaic.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/resampling.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using Files = std::span<const fs::path>;

constexpr double reading_bytes = 12;  ///< A sample: its height, and a mask or two more colours.
constexpr double filling_bytes = 12;
constexpr const char* array_name = "the array";

/// A matrix has no header, so opening it means parsing it, and a study asks several times for each figure.
TileFacts facts_of(const fs::path& file, HeightFileOptions options) {
  // A small file may be rewritten within one tick of the clock that dates it.
  constexpr std::uintmax_t small_file = 1 << 16;
  static std::mutex mutex;
  static std::map<std::string, TileFacts> known;
  return reading(file, [&] {
    if (fs::file_size(file) <= small_file) return HeightTile(open_raster(file, options), options).facts();
    const std::string key = fmt::format("{} {} {} {}", fs::absolute(file).string(), fs::file_size(file),
                                        fs::last_write_time(file).time_since_epoch().count(),
                                        to_inline_toml(parameters_of(options).write()));
    const std::scoped_lock lock(mutex);
    if (!known.contains(key)) known.emplace(key, HeightTile(open_raster(file, options), options).facts());
    return known.at(key);
  });
}

MosaicPlan checked_plan(const std::vector<TileFacts>& tiles, Files files, const HeightWindow& window) {
  const MosaicPlan plan = plan_mosaic(tiles, files, window);
  try {
    require_room(plan.size, reading_bytes);
  } catch (const Error& error) {
    refuse(fmt::format("{}{}. Take a part with terrain.crop, or give a smaller terrain.size.",
                       files.size() > 1 ? "cannot join these tiles: " : "", error.what()));
  }
  return plan;
}

std::vector<TileFacts> survey(Files files, const HeightFileOptions& options) {
  if (files.empty()) refuse("no height file is named");
  std::vector<TileFacts> tiles;
  for (const fs::path& file : files) tiles.push_back(facts_of(file, options));
  return tiles;
}

/// Calls `visit` with a tile's bounds, at each turn of longitude at which they meet the plan's grid.
void for_each_turn(const MosaicPlan& plan, std::size_t tile, const std::function<void(Extent)>& visit) {
  const Extent grid = plan.place.extent(plan.laid_size);
  const auto [west, south, east, north] = plan.tile_bounds[tile];
  for (const double turn : {0, -360, 360, -720, 720}) {
    if ((turn == 0 || plan.wraps) && west + turn < grid.east && east + turn > grid.west &&
        south < grid.north && north > grid.south) {
      visit({west + turn, south, east + turn, north});
    }
  }
}

std::optional<CellSize> cell_size_of(const MosaicPlan& plan, const TileFacts& finest,
                                     const Georeference& place) {
  if (finest.is_cell_settled) {
    if (!finest.cell_size) return std::nullopt;
    // The settled size is that at the middle of the tile.
    const double narrowing = place.in_degrees ? parallel_length(place.extent(plan.size)) /
                                                    parallel_length(plan.tile_bounds[plan.finest])
                                              : 1;
    return CellSize{finest.cell_size->east * narrowing * (place.x_step / plan.own_grid.x_step),
                    finest.cell_size->north * (place.y_step / plan.own_grid.y_step)};
  }
  if (!finest.place) return std::nullopt;
  const auto metres = ground_cell(place, plan.size);
  // Unstated units are taken to be those of the heights.
  const CellSize cell =
      metres ? CellSize{metres->east / finest.metres_per_unit, metres->north / finest.metres_per_unit}
             : CellSize{place.x_step, place.y_step};
  const auto checked = cell_size_codec().decode(Value::Array{cell.east, cell.north});
  if (!checked)
    refuse(fmt::format("its cells measure {} by {}; give a true cell-size", cell.east, cell.north));
  return checked;
}

Terrain finished(Grid<float> heights, const MosaicPlan& plan, const TileFacts& finest, Holes holes) {
  height_range(heights);  // Refuses a grid of nothing but holes.
  Terrain terrain{
      .domain = plan.domain, .sea_level = finest.sea_level, .metres_per_unit = finest.metres_per_unit};
  Georeference place = plan.place;
  if (finest.place && place.crs.empty() && !finest.is_cell_settled && !place.in_degrees)
    place.in_degrees =
        looks_like_degrees(place.extent(heights.size()), plan.own_grid.x_step, height_range(heights).span());
  if (holes == Holes::fill) {
    require_room(heights.size(), filling_bytes);
    fill_holes(heights, plan.domain);
  }
  if (plan.domain == Domain::sphere) {
    heights = onto_sphere(std::move(heights), place);
    height_range(heights);
    place = whole_globe(heights.size(), place.crs);
  }
  place = resized_place(place, heights.size(), plan.size);
  terrain.heights =
      heights.size() == plan.size ? std::move(heights) : enlarged(heights, plan.size, plan.domain);
  terrain.cell_size = cell_size_of(plan, finest, place);
  if (finest.place && (finest.is_own_place || plan.domain == Domain::plane)) terrain.georeference = place;
  if (plan.is_clipped) {
    const auto [west, south, east, north] = place.extent(plan.size);
    terrain.notes.push_back(
        fmt::format("The crop reaches beyond the terrain, and was cut to {:.9g},{:.9g},{:.9g},{:.9g}.", west,
                    south, east, north));
  }
  return terrain;
}

void add_notes(std::vector<std::string>& notes, const fs::path& file, const HeightTile& tile) {
  for (const std::string& note : tile.notes())
    notes.push_back(fmt::format("{}: {}", file.filename().string(), note));
}

/// With the tile's notes, each under `name` if it has one.
Terrain read_alone(HeightTile& tile, const fs::path& name, const HeightWindow& window, Holes holes) {
  const MosaicPlan plan = checked_plan({tile.facts()}, {}, window);
  while (true) {
    TileCanvas canvas(plan.place, plan.laid_size);
    for_each_turn(plan, 0, [&](Extent bounds) {
      // A globe with a column on both sides of its seam needs no second turn when it is read whole.
      if (bounds == plan.tile_bounds[0] || plan.laid_size != tile.facts().size || window.crop)
        canvas.lay(tile, bounds, 1);
    });
    // Some programs leave an alpha that they do not use at zero.
    if (tile.values().revise() || (!window.crop && tile.values().drop_unused_alpha())) continue;
    Terrain terrain = finished(std::move(canvas).heights(), plan, tile.facts(), holes);
    if (!name.empty()) add_notes(terrain.notes, name, tile);
    return terrain;
  }
}

Terrain read_joined(Files files, const HeightFileOptions& options, const HeightWindow& window) {
  const std::vector<TileFacts> tiles = survey(files, options);
  const MosaicPlan plan = checked_plan(tiles, files, window);
  // The voids that each tile has shown without declaring them. If one shows more, the laying starts again.
  std::vector<std::vector<float>> voids(files.size());
  while (true) {
    TileCanvas canvas(plan.place, plan.laid_size);
    std::vector<std::string> notes;
    bool is_revised = false;
    for (std::size_t index = files.size(); index-- > 0;) {
      for_each_turn(plan, index, [&](Extent bounds) {
        reading(files[index], [&] {
          HeightTile tile(open_raster(files[index], options), options);
          for (const float mark : voids[index]) tile.values().add_void(mark);
          canvas.lay(tile, bounds, tiles[index].metres_per_unit / tiles[plan.finest].metres_per_unit);
          is_revised = tile.values().revise() || is_revised;
          voids[index] = tile.values().voids();
          add_notes(notes, files[index], tile);
        });
      });
    }
    if (is_revised) continue;
    Terrain terrain = finished(std::move(canvas).heights(), plan, tiles[plan.finest], options.holes);
    terrain.notes.insert(terrain.notes.end(), notes.rbegin(), notes.rend());
    return terrain;
  }
}

HeightFileInfo described(const std::vector<TileFacts>& tiles, Files files, const HeightWindow& window) {
  const MosaicPlan plan = checked_plan(tiles, files, window);
  HeightFileInfo info{plan.size, plan.domain, tiles.front().bands, 2, whole_globe(plan.size, plan.place.crs)};
  if (plan.domain == Domain::sphere) return info;
  Georeference place = resized_place(plan.place, plan.laid_size, plan.size);
  // The relief is not known yet; a modest one settles the usual case.
  constexpr double modest_relief = 50;
  if (!tiles[plan.finest].is_cell_settled && place.crs.empty() &&
      looks_like_degrees(place.extent(plan.size), plan.own_grid.x_step, modest_relief))
    place.in_degrees = true;
  const CellSize cell = cell_size_of(plan, tiles[plan.finest], place).value_or(CellSize());
  info.aspect = cell.east * plan.size.width / (cell.north * plan.size.height);
  info.place = tiles[plan.finest].place ? std::optional(place) : std::nullopt;
  return info;
}

}  // namespace

HeightFileInfo probe_height_files(Files files, const HeightFileOptions& options, const HeightWindow& window) {
  const std::vector<TileFacts> tiles = survey(files, options);
  const auto describe = [&] { return described(tiles, files, window); };
  return files.size() == 1 ? reading(files.front(), describe) : describe();
}

HeightFileInfo probe_height_array(const RasterArray& array, const HeightFileOptions& options,
                                  const HeightWindow& window) {
  return reading_named(
      array_name, [&] { return described({HeightTile(open_raster(array), options).facts()}, {}, window); });
}

Terrain read_height_array(const RasterArray& array, const HeightFileOptions& options,
                          const HeightWindow& window) {
  return reading_named(array_name, [&] {
    HeightTile tile(open_raster(array), options);
    return read_alone(tile, array_name, window, options.holes);
  });
}

Terrain read_height_files(Files files, const HeightFileOptions& options, const HeightWindow& window) {
  if (files.size() != 1) return read_joined(files, options, window);
  return reading(files.front(), [&] {
    HeightTile tile(open_raster(files.front(), options), options);
    return read_alone(tile, files.front(), window, options.holes);
  });
}

HeightFileInfo probe_height_file(const fs::path& file, const HeightFileOptions& options) {
  return probe_height_files({&file, 1}, options);
}

Terrain read_height_file(const fs::path& file, const HeightFileOptions& options) {
  return read_height_files({&file, 1}, options);
}

Terrain windowed(const Terrain& terrain, const HeightWindow& window) {
  HeightTile tile(terrain);
  return read_alone(tile, "", window, Holes::keep);
}

Size windowed_size(Size plane, const HeightWindow& window) {
  return plan_mosaic({TileFacts{.size = plane}}, {}, window).size;
}

}  // namespace scarp
