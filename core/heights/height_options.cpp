// The keys that say how to read a height file, and which part of it.
#include <climits>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/rasters/height_record.hpp"
#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/core/settings/combinators.hpp"

namespace scarp {
namespace {

Codec<std::string> unit_codec() {
  return takes::only({"a unit of length, such as m or ft"}, takes::text(), metres_in);
}

}  // namespace

Codec<Domain> domain_codec() { return takes::choice<Domain>({"plane", "sphere"}); }

Codec<TerrainSize> terrain_size_codec() {
  const Codec<Size> sides = takes::size(2, max_raster_side, Unit::samples);
  return {sides.allowed,
          [decode = sides.decode](const Value& value) -> std::optional<TerrainSize> {
            const auto size = decode(value);
            const auto* text = value.as<std::string>();
            if (size && (!text || text->find_first_not_of("0123456789") == std::string::npos))
              return size->width;
            return size;
          },
          [](const TerrainSize& size) {
            const auto* exact = std::get_if<Size>(&size);
            return exact ? Value(std::to_string(exact->width) + "x" + std::to_string(exact->height))
                         : Value(std::get<int>(size));
          }};
}

void HeightFileOptions::declare(Parameters& p) {
  p.add("nodata", nodata, takes::number(-1e39, 1e39),
        "A stored value that marks a hole, besides the file's own.");
  p.add("holes", holes, takes::choice<Holes>({"keep", "fill"}),
        "Whether to leave holes open or fill them smoothly.");
  p.add("height-scale", height_scale, takes::number(1e-9, 1e9),
        "Multiplies the heights, to make them metres.");
  p.add(
      "height-unit", height_unit, unit_codec(),
      "The heights' unit. Unset, it is the file's own, or else feet on a map in feet and metres elsewhere.");
  p.add("cell-size", cell_size, cell_size_codec(),
        "Metres between the file's samples. Unset, it is the file's own.");
  p.add("domain", domain, domain_codec(),
        "Unset, a raster of a whole planet is a sphere and any other a plane.");
  p.add("band", band, band_codec(),
        "The band, channel or netCDF variable that holds the heights. Unset, one named as heights, or the "
        "first.");
  p.add("encoding", encoding, takes::choice<HeightEncoding>({"terrain-rgb", "terrarium"}),
        "How a web map's tile packs heights into colours.");
  p.add("labels", labels, takes::choice<Labels>({"none", "top", "left", "both"}),
        "The sides of a text matrix that hold labels. Unset, they are recognised.");
  p.add("raw-size", raw_size, takes::size(1, 1 << 20, Unit::samples), "The size of a raw file.");
  p.add("byte-order", byte_order, takes::choice<ByteOrder>({"little", "big"}),
        "The byte order of a raw file.");
}

void HeightWindow::declare(Parameters& p) {
  p.add("crop", crop, extent_codec(),
        "The part to take, in the terrain's own coordinates. Of a sphere it is a plane, and may cross the "
        "dateline.");
  p.add("size", size, terrain_size_codec(), "Resamples it: N is the longer side, and keeps its shape.");
}

}  // namespace scarp
