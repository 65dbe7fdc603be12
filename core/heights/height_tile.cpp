#include "scarp/core/heights/height_tile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/heights/gdal_raster.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// Many files mark voids with the largest float and do not say so.
constexpr float beyond_any_height = 3e38F;

/// Whether the file's place is the one that scarp gave it. Another program may have moved, cut or warped it.
bool is_as_written(const HeightRecord& record, const std::optional<Georeference>& place, Size size) {
  if (!place) return true;
  if (record.place) {
    return is_same_grid(*record.place, *place, size) &&
           (record.place->crs.empty() || place->crs.empty() ? place->crs.empty() || record.place->in_degrees
                                                            : is_same_map(record.place->crs, place->crs));
  }
  if (record.domain == Domain::sphere) return covers_the_globe(*place, size);
  if (!record.cell_size || !place->crs.empty()) return false;
  const CellSize cell = *record.cell_size;
  // Files of format version 1 have their lower left corner at (1000, 1000).
  const auto starts_at = [&](double corner) {
    return is_same_grid({corner, corner + cell.north * size.height, cell.east, cell.north}, *place, size);
  };
  return starts_at(0) || starts_at(1000);
}

void settle_domain(TileFacts& facts, std::optional<Domain> recorded, std::optional<Domain> wished) {
  const auto [width, height] = facts.size;
  const bool is_mapped = facts.place && covers_the_globe(*facts.place, facts.size);
  const bool is_two_to_one = std::abs(width - 2.0 * height) <= 1;
  if (wished == Domain::sphere && !is_two_to_one && !is_mapped)
    refuse(fmt::format("a sphere is twice as wide as it is high, but this is {}×{}", width, height));
  facts.is_globe = wished ? wished == Domain::sphere
                          : is_mapped || (recorded == Domain::sphere && !facts.place && is_two_to_one);
  if (is_mapped) facts.place->in_degrees = true;
  if (!facts.is_globe || is_mapped) return;
  facts.is_own_place = false;
  if (!facts.is_cell_settled && facts.place) {
    const CellSize cell =
        ground_cell(*facts.place, facts.size).value_or(CellSize{facts.place->x_step, facts.place->y_step});
    facts.cell_size = {cell.east / facts.metres_per_unit, cell.north / facts.metres_per_unit};
  }
  facts.is_cell_settled = true;
  facts.place = whole_globe(facts.size);
}

TileFacts facts_of(const StoredHeights& stored, const HeightFileOptions& options) {
  TileFacts facts{.size = stored.size, .bands = stored.bands};
  const std::optional<HeightRecord>& record = stored.record;
  if (stored.place) facts.place = north_up(*stored.place, stored.size);
  if (options.height_scale == 1)
    facts.metres_per_unit = stored.metres_per_unit.value_or(record ? record->metres_per_unit : 1);
  if (record && record->sea_level) facts.sea_level = to_sample(*record->sea_level * options.height_scale);
  if (record && is_as_written(*record, facts.place, stored.size)) {
    facts.place = record->place;
    facts.is_cell_settled = true;
    facts.cell_size = record->cell_size;
    // A scale makes the heights metres, and the cells must follow.
    if (facts.cell_size && options.height_scale != 1)
      facts.cell_size = {record->metres_per_unit * facts.cell_size->east,
                         record->metres_per_unit * facts.cell_size->north};
  }
  if (const auto metres = options.cell_size) {
    facts.is_cell_settled = true;
    facts.cell_size = {metres->east / facts.metres_per_unit, metres->north / facts.metres_per_unit};
  }
  settle_domain(facts, record ? std::optional(record->domain) : std::nullopt, options.domain);
  return facts;
}

}  // namespace

HeightTile::HeightTile(const std::filesystem::path& file, const HeightFileOptions& options)
    : stored_(open_heights(file, options)), options_(options), facts_(facts_of(stored_, options)) {}

HeightTile::HeightTile(const RasterArray& array, const HeightFileOptions& options)
    : stored_(heights_in(std::make_shared<LocalDataset>(array), options)),
      options_(options),
      facts_(facts_of(stored_, options)) {}

HeightTile::HeightTile(const Terrain& terrain)
    : stored_{terrain.heights.size(), whole_file_reader([&terrain] { return terrain.heights; })},
      facts_{.size = stored_.size,
             .place = terrain.domain == Domain::sphere ? own_coordinates(terrain) : terrain.georeference,
             .is_globe = terrain.domain == Domain::sphere,
             .is_own_place = terrain.georeference.has_value(),
             .is_cell_settled = true,
             .cell_size = terrain.cell_size,
             .sea_level = terrain.sea_level,
             .metres_per_unit = terrain.metres_per_unit} {}

void HeightTile::coarsen(double reduction) {
  if (const auto choose = std::exchange(stored_.coarsen, {})) choose(stored_, reduction);
}

Grid<float> HeightTile::read(SampleWindow window) {
  const bool is_mirrored = stored_.place && stored_.place->x_step < 0;
  const bool is_south_up = stored_.place && stored_.place->y_step < 0;
  const int rows = window.size.height;
  if (is_mirrored) window.left = stored_.size.width - window.left - window.size.width;
  if (is_south_up) window.top = stored_.size.height - window.top - rows;
  Grid<float> samples = stored_.read(window);
  for (int y = 0; is_south_up && y < rows / 2; ++y)
    std::ranges::swap_ranges(samples.row(y), samples.row(rows - 1 - y));

  const float declared = to_sample(stored_.nodata.value_or(NAN));
  const float given = to_sample(options_.nodata.value_or(NAN));
  const double scale = stored_.scale * options_.height_scale;
  const double offset = stored_.offset * options_.height_scale;
  std::vector<VoidWatch> watches(rows);
  parallel_for(rows, [&](int y) {
    if (is_mirrored) std::ranges::reverse(samples.row(y));
    for (float& sample : samples.row(y)) {
      if (sample == declared || sample == given || std::abs(sample) > beyond_any_height) sample = NAN;
    }
    watches[y].see(samples.row(y));
    if (scale == 1 && offset == 0) return;
    for (float& sample : samples.row(y)) sample = to_sample(offset + scale * sample);
  });
  for (const VoidWatch& watch : watches) voids_.join(watch);
  return samples;
}

std::vector<std::string> HeightTile::notes() const {
  std::vector<std::string> notes = stored_.notes;
  if (const auto value = voids_.suspect()) {
    notes.push_back(
        fmt::format("the value {0} lies far from all the others. If it marks voids, set terrain.nodata to "
                    "{0} (--nodata={0}).",
                    *value));
  }
  if (!stored_.metres_per_unit && options_.height_scale == 1 && !options_.cell_size && facts_.place &&
      MapFrame(*facts_.place, facts_.size).unit() == "ft") {
    notes.emplace_back(
        "its map is in feet and its heights name no unit, so they are taken as metres. If they are feet too, "
        "set "
        "terrain.height-scale to 0.3048.");
  }
  return notes;
}

}  // namespace scarp
