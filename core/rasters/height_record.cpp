#include "scarp/core/rasters/height_record.hpp"

#include <limits>

#include "scarp/core/height_file.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

Parameters members_of(Georeference& place) {
  constexpr double far = 1e15;
  Parameters p;
  p.add("west", place.west, takes::number(-far, far), "");
  p.add("north", place.north, takes::number(-far, far), "");
  p.add("x-step", place.x_step, takes::number(1 / far, far), "");
  p.add("y-step", place.y_step, takes::number(1 / far, far), "");
  p.add("crs", place.crs, takes::text(), "");
  p.add("in-degrees", place.in_degrees, takes::on_off(), "");
  return p;
}

Codec<Georeference> georeference_codec() {
  return {{"a place on a map"},
          [](const Value& value) {
            Georeference place;
            members_of(place).read(value, "place");
            return std::optional(place);
          },
          [](Georeference place) { return members_of(place).write(); }};
}

}  // namespace

Codec<CellSize> cell_size_codec() {
  return {{"a length or [east, north], each from 1e-9 to 1e9"},
          [decode = takes::list(takes::number(1e-9, 1e9), 2, 2).decode](
              const Value& value) -> std::optional<CellSize> {
            const auto pair = decode(value.as<Value::Array>() ? value : Value::Array(2, value));
            return pair ? std::optional(CellSize{pair->front(), pair->back()}) : std::nullopt;
          },
          [](CellSize cell) {
            return cell.east == cell.north ? Value(cell.east) : Value(Value::Array{cell.east, cell.north});
          }};
}

void HeightRecord::declare(Parameters& p) {
  const double most = std::numeric_limits<float>::max();
  p.add("domain", domain, domain_codec(), "");
  p.add("cell-size", cell_size, cell_size_codec(), "");
  p.add("sea-level", sea_level, takes::number(-most, most), "");
  p.add("metres-per-unit", metres_per_unit, takes::number(1e-9, 1e9), "");
  p.add("low", low, takes::number(-most, most), "");
  p.add("high", high, takes::number(-most, most), "");
  p.add("low-level", low_level, takes::whole(0, 1), "");
  p.add("place", place, georeference_codec(), "");
}

HeightRecord record_of(const Terrain& terrain) {
  return {.domain = terrain.domain,
          .cell_size = terrain.cell_size,
          .sea_level = terrain.sea_level,
          .metres_per_unit = terrain.metres_per_unit,
          .place = terrain.georeference};
}

std::string to_text(HeightRecord record) { return to_inline_toml(parameters_of(record).write()); }

HeightRecord parse_record(const std::string& text) {
  HeightRecord record;
  parameters_of(record).read(parse_flag_value(text, {}), record_attribute);
  return record;
}

}  // namespace scarp
