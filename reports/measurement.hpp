// What `scarp measure` says of a terrain.
#pragma once

#include "scarp/core/geo/frame.hpp"
#include "scarp/core/parameters.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {

struct MeasuredSea {
  std::optional<double> level;
  std::optional<double> coverage;

  void declare(Parameters& p);
};

/// Refuses a table that sets the sea twice.
MeasuredSea read_measured_sea(const Value& table);

struct Measurement {
  Size size;
  Domain domain = Domain::plane;
  std::optional<CellSize> cell_size;
  Summary summary;
  std::optional<double> hurst;
  std::optional<double> dimension;
  float sea_level = 0;
  double land_share = 0;
  std::optional<double> coast_dimension;
  MapPoint summit;
  Extent bounds;
  std::string crs;  ///< These two are empty where there is none.
  std::string unit;
};

Measurement measure_terrain(Terrain terrain, const MeasuredSea& sea);

std::string measurement_json(const Measurement& measured);
std::string measurement_text(const Measurement& measured);

}  // namespace scarp
