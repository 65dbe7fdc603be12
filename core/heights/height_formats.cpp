#include "scarp/core/heights/height_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "scarp/core/limits.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {

Codec<CellSize> cell_size_codec() {
  const Codec<double> length = takes::number(1e-9, 1e9);
  return {{"a length or [east, north], each from 1e-9 to 1e9"},
          [decode = length.decode](const Value& value) -> std::optional<CellSize> {
            const auto* pair = value.as<Value::Array>();
            if (pair && pair->size() != 2) return std::nullopt;
            const auto east = decode(pair ? pair->front() : value);
            const auto north = decode(pair ? pair->back() : value);
            return east && north ? std::optional(CellSize{*east, *north}) : std::nullopt;
          },
          [](CellSize cell) {
            return cell.east == cell.north ? Value(cell.east) : Value(Value::Array{cell.east, cell.north});
          }};
}

void HeightNotes::declare(Parameters& p) {
  const double most = std::numeric_limits<float>::max();
  p.add("domain", domain, domain_codec(), "");
  p.add("cell-size", cell_size, cell_size_codec(), "");
  p.add("sea-level", sea_level, takes::number(-most, most), "");
  p.add("metres-per-unit", metres_per_unit, takes::number(1e-3, 1e3), "");
  p.add("low", low, takes::number(-most, most), "");
  p.add("high", high, takes::number(-most, most), "");
  p.add("low-level", low_level, takes::whole(0, 1), "");
}

HeightNotes notes_on(const Terrain& terrain) {
  return {terrain.domain, terrain.cell_size, terrain.sea_level, terrain.metres_per_unit};
}

std::string to_text(HeightNotes notes) { return to_inline_toml(parameters_of(notes).write()); }

HeightNotes parse_notes(const std::string& text) {
  HeightNotes notes;
  parameters_of(notes).read(parse_flag_value(text, {}), notes_attribute);
  return notes;
}

void require_room(Size size, double bytes_per_sample) {
  if (std::min(size.width, size.height) < 1) refuse("it holds no samples");
  if (std::max(size.width, size.height) > max_raster_side) {
    refuse(fmt::format("its {}×{} samples are past the limit of {} a side", size.width, size.height,
                       max_raster_side));
  }
  require_memory(static_cast<double>(size.area()) * bytes_per_sample,
                 fmt::format("a {}×{} terrain", size.width, size.height));
}

void refuse_colour(int column, int row) {
  refuse(fmt::format(
      "it is a colour picture (first at column {}, row {}), and colours are not heights. Use a grey one.",
      column, row));
}

std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level) {
  if (std::isnan(height)) return 0;
  const double share = range.span() > 0 ? (static_cast<double>(height) - range.min) / range.span() : 0;
  return static_cast<std::uint16_t>(low_level + std::lrint(share * (65535 - low_level)));
}

bool has_holes(const Terrain& terrain) {
  return std::ranges::any_of(terrain.heights.values(), [](float height) { return std::isnan(height); });
}

}  // namespace scarp
