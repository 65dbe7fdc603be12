// What scarp records beside the samples, since no format has a place for all of it.
#pragma once

#include <optional>
#include <string>

#include "scarp/core/parameters.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

struct HeightRecord {
  Domain domain = Domain::plane;
  std::optional<CellSize> cell_size;
  std::optional<double> sea_level;
  double metres_per_unit = 1;
  std::optional<double> low;  ///< The heights that `low_level` and 65535 stand for in a 16-bit file.
  std::optional<double> high;
  int low_level = 0;  ///< 1 where level 0 marks the holes.
  std::optional<Georeference> place;

  void declare(Parameters& p);
};

HeightRecord record_of(const Terrain& terrain);
std::string to_text(HeightRecord record);
HeightRecord parse_record(const std::string& text);

/// A length for both directions, or [east, north].
Codec<CellSize> cell_size_codec();

}  // namespace scarp
