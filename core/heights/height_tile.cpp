#include "scarp/core/heights/height_tile.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "scarp/core/geo/ellipsoid.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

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

bool is_north_up(const GeoTransform& terms, Size size) {
  constexpr double tolerance = 0.01;  // Cells, at the far corner.
  return std::abs(terms[2]) * size.height <= tolerance * terms[1] &&
         std::abs(terms[4]) * size.width <= tolerance * -terms[5];
}

/// Heights are never warped, so control points place them only if they describe a north-up grid.
std::optional<GeoTransform> grid_of(const Raster& raster) {
  if (raster.transform) {
    if (!is_north_up(*raster.transform, raster.size))
      refuse("its grid is rotated; turn it north-up with gdalwarp");
    return raster.transform;
  }
  const std::vector<GDAL_GCP> points = gdal_points(raster.control_points);
  GeoTransform terms{};
  const bool fits =
      GDALGCPsToGeoTransform(static_cast<int>(points.size()), points.data(), terms.data(), FALSE) != 0;
  return fits && is_north_up(terms, raster.size) ? std::optional(terms) : std::nullopt;
}

std::optional<Georeference> place_of(const Raster& raster, OGRSpatialReferenceH crs) {
  const std::optional<GeoTransform> terms = grid_of(raster);
  if (!terms) return std::nullopt;
  Georeference place{(*terms)[0],  (*terms)[3], (*terms)[1],
                     -(*terms)[5], raster.crs,  crs && has_degree_axes(crs)};
  // Maps of whole planets often come in metres along the equator.
  const auto degrees = crs ? degree_scale_of(crs) : std::nullopt;
  if (!degrees) return place;
  const auto [origin, scale] = *degrees;
  const Georeference globe{origin.x + scale.x * place.west, origin.y + scale.y * place.north,
                           scale.x * place.x_step,          scale.y * place.y_step,
                           wkt_of(own_degrees(crs).get()),  true};
  return covers_the_globe(globe, raster.size) ? globe : place;
}

double metres_per_unit(const ValueReader& values, OGRSpatialReferenceH crs, const HeightFileOptions& options,
                       std::vector<std::string>& notes) {
  if (options.height_unit) return metres_in(*options.height_unit).value_or(1);
  if (options.height_scale != 1) return 1;
  const std::string& unit = values.band().unit;
  if (const auto metres = metres_in(unit)) return *metres;
  const auto& record = values.raster().record;
  if (!record && crs && OSRIsVertical(crs) != 0) return OSRGetTargetLinearUnits(crs, "VERT_CS", nullptr);
  const double map_unit = crs && OSRIsProjected(crs) != 0 ? OSRGetLinearUnits(crs, nullptr) : 1;
  const bool is_in_feet = !record && !options.cell_size && length_symbol(map_unit) == "ft";
  if (!unit.empty() || is_in_feet) {
    notes.push_back(
        fmt::format("{}, so the heights are taken as {}. If they are not, set terrain.height-unit.",
                    unit.empty() ? "its map is in feet and its heights name no unit"
                                 : fmt::format("its unit, '{:.40}', is no length that scarp knows", unit),
                    is_in_feet ? "feet" : "metres"));
  }
  return record ? record->metres_per_unit : (is_in_feet ? map_unit : 1);
}

/// A cell size that only restates the place is left to it, so that a part gets its own.
void settle_cell(TileFacts& facts, std::optional<CellSize> cell) {
  const auto ground = cell && facts.place ? ground_cell(*facts.place, facts.size) : std::nullopt;
  const auto restates = [&](double CellSize::*side) {
    return std::abs((*cell).*side * facts.metres_per_unit / (*ground).*side - 1) < 1e-9;
  };
  facts.is_cell_settled = !ground || !restates(&CellSize::east) || !restates(&CellSize::north);
  facts.cell_size = cell;
}

std::vector<std::string> notes_on_choice(const ValueReader& values) {
  const std::vector<std::string>& variables = values.raster().variables;
  const std::string advice = "was read. Choose another with terrain.band.";
  if (!variables.empty())
    return {
        fmt::format("its variables are {}, and {} {}", list_bands(variables), values.band().name, advice)};
  if (values.surfaces() == 1) return {};
  return {
      fmt::format("its bands are {}, and band {} {}", list_bands(values.names()), values.number(), advice)};
}

}  // namespace

HeightTile::HeightTile(Raster raster, const HeightFileOptions& options)
    : values_(std::move(raster), options), factor_(options.height_scale) {
  const GdalSession session;
  const Raster& source = values_.raster();
  const CrsHandle crs = source.crs.empty() ? nullptr : parse_crs(source.crs);
  if (!options.band) notes_ = notes_on_choice(values_);
  if (!source.variables.empty() && values_.surfaces() > 1)
    notes_.push_back(fmt::format("the first of its {} times or levels was read.", values_.surfaces()));
  facts_ = {.size = source.size,
            .place = place_of(source, crs.get()),
            .metres_per_unit = metres_per_unit(values_, crs.get(), options, notes_),
            .bands = values_.surfaces()};
  if (!facts_.place && !(source.control_points.empty() && source.unread_place.empty())) {
    notes_.push_back(fmt::format("{}, so it is read with no place.",
                                 source.control_points.empty()
                                     ? source.unread_place
                                     : "its control points describe no north-up grid"));
  }
  const std::optional<HeightRecord>& record = source.record;
  if (record && record->sea_level) facts_.sea_level = to_sample(*record->sea_level * options.height_scale);
  if (record && is_as_written(*record, facts_.place, source.size)) {
    facts_.place = record->place;
    // The cells follow the heights into another unit.
    const double ratio = record->metres_per_unit / facts_.metres_per_unit;
    const double change = options.height_scale != 1 || options.height_unit ? ratio : 1;
    const auto& cell = record->cell_size;
    settle_cell(facts_, cell ? std::optional(CellSize{change * cell->east, change * cell->north}) : cell);
  }
  std::optional<CellSize> metres = options.cell_size;
  if (!metres && source.is_in_metres && facts_.place) metres = {facts_.place->x_step, facts_.place->y_step};
  if (metres) {
    facts_.is_cell_settled = true;
    facts_.cell_size = {metres->east / facts_.metres_per_unit, metres->north / facts_.metres_per_unit};
  }
  const bool has_depth_datum = crs && counts_downward(crs.get());
  if (values_.band().is_depth || has_depth_datum) {
    factor_ = -factor_;
    notes_.emplace_back("it holds depths, which were read as negative heights.");
  }
  if (has_depth_datum && facts_.place) facts_.place->crs = wkt_of(horizontal(crs.get()).get());
  settle_domain(facts_, record ? std::optional(record->domain) : std::nullopt, options.domain);
}

HeightTile::HeightTile(const Terrain& terrain)
    : values_({.size = terrain.heights.size(),
               .bands = {{grid_reader(terrain.heights)}},
               .record = HeightRecord()},
              {}),
      facts_{.size = terrain.heights.size(),
             .place = terrain.domain == Domain::sphere ? own_coordinates(terrain) : terrain.georeference,
             .is_globe = terrain.domain == Domain::sphere,
             .is_own_place = terrain.georeference.has_value(),
             .sea_level = terrain.sea_level,
             .metres_per_unit = terrain.metres_per_unit} {
  settle_cell(facts_, terrain.cell_size);
}

std::vector<std::string> HeightTile::notes() const {
  std::vector<std::string> notes = values_.notes("terrain.nodata");
  notes.insert(notes.begin(), notes_.begin(), notes_.end());
  return notes;
}

}  // namespace scarp
