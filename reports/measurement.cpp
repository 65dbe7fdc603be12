#include "scarp/reports/measurement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/measure/coverage.hpp"

namespace scarp {
namespace {

std::string name_of(Domain domain) { return to_display_text(domain_codec().encode(domain)); }

}  // namespace

void MeasuredSea::declare(Parameters& p) {
  p.add("level", level, takes::number(-1e30, 1e30),
        "Sea level, in the file's units. Unset, the file's own, or 0.");
  p.add("coverage", coverage, takes::number(0, 1), "In place of a level: the share of the area under water.");
}

MeasuredSea read_measured_sea(const Value& table) {
  MeasuredSea sea;
  parameters_of(sea).read(table, "");
  if (sea.level && sea.coverage) refuse("level and coverage both set the sea; give one of them");
  return sea;
}

Measurement measure_terrain(Terrain terrain, const MeasuredSea& sea) {
  const MapFrame frame(terrain);
  Measurement measured{.size = terrain.heights.size(),
                       .domain = terrain.domain,
                       .cell_size = terrain.cell_size,
                       .summary = summarise(terrain),
                       .hurst = hurst_exponent(terrain),
                       .summit = frame.coordinates_of(summit_of(terrain.heights)),
                       .bounds = frame.bounds(),
                       .crs = frame.crs_name(),
                       .unit = height_unit(terrain)};
  if (measured.hurst) measured.dimension = 3 - std::clamp(*measured.hurst, 0.0, 1.0);
  // Last, since a flood may move tied heights.
  measured.sea_level = sea.coverage ? flood(terrain, *sea.coverage)
                                    : static_cast<float>(sea.level.value_or(terrain.sea_level.value_or(0)));
  measured.land_share = land_share(terrain, measured.sea_level);
  measured.coast_dimension = coast_dimension(terrain, measured.sea_level);
  return measured;
}

std::string measurement_json(const Measurement& measured) {
  using Json = nlohmann::ordered_json;
  const auto& [size, domain, cell, summary, hurst, dimension, level, land, coast, summit, bounds, crs, unit] =
      measured;
  const auto or_null = [](std::optional<double> number) { return number ? Json(*number) : Json(); };
  return Json{{"width", size.width},
              {"height", size.height},
              {"domain", name_of(domain)},
              {"cell_size", cell ? Json{{"east", cell->east}, {"north", cell->north}} : Json()},
              {"min", summary.range.min},
              {"max", summary.range.max},
              {"mean", summary.mean},
              {"deviation", summary.deviation},
              {"missing", summary.missing},
              {"hurst", or_null(hurst)},
              {"dimension", or_null(dimension)},
              {"sea_level", level},
              {"land_share", land},
              {"coast_dimension", or_null(coast)},
              {"summit", {{"x", summit.x}, {"y", summit.y}, {"height", summary.range.max}}},
              {"bounds", {bounds.west, bounds.south, bounds.east, bounds.north}},
              {"crs", crs.empty() ? Json() : Json(crs)},
              {"unit", unit.empty() ? Json() : Json(unit)}}
      .dump(2, ' ', false, Json::error_handler_t::replace);
}

std::string measurement_text(const Measurement& measured) {
  const auto& [size, domain, cell, summary, hurst, dimension, level, land, coast, summit, bounds, crs, unit] =
      measured;
  const auto or_none = [](std::optional<double> number) {
    return number ? fmt::format("{:.2f}", *number) : "none";
  };
  return fmt::format(
      "size               {}x{} ({})\n"
      "cell size          {}\n"
      "heights            {} to {}\n"
      "mean               {:.6g}\n"
      "deviation          {:.6g}\n"
      "missing            {}\n"
      "Hurst exponent     {}\n"
      "fractal dimension  {}\n"
      "land               {:.1f}% above {}\n"
      "coast dimension    {}\n"
      "summit             at {:.9g}, {:.9g}\n"
      "bounds             {:.9g},{:.9g},{:.9g},{:.9g}\n"
      "coordinate system  {}\n"
      "unit               {}",
      size.width, size.height, name_of(domain),
      cell ? fmt::format("{:.6g} east by {:.6g} north", cell->east, cell->north) : "none", summary.range.min,
      summary.range.max, summary.mean, summary.deviation, summary.missing, or_none(hurst), or_none(dimension),
      100 * land, level, or_none(coast), summit.x, summit.y, bounds.west, bounds.south, bounds.east,
      bounds.north, crs.empty() ? "none" : crs, unit.empty() ? "none" : unit);
}

}  // namespace scarp
