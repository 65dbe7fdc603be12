// A raster as one quantity: which band holds it, where its holes are, and what its samples stand for.
#pragma once

#include "scarp/core/rasters/raster.hpp"
#include "scarp/core/rasters/void_watch.hpp"

namespace scarp {

class ValueReader {
 public:
  /// Takes the `band`, `encoding` and `nodata` of `options`. Colours must be grey, or red alone, unless there
  /// is an encoding.
  ValueReader(Raster raster, HeightFileOptions options);

  const Raster& raster() const { return raster_; }
  const Band& band() const { return band_; }

  /// How many surfaces the raster holds, and which of its bands this is, from 1.
  int surfaces() const { return surfaces_; }
  int number() const { return number_; }
  const std::vector<std::string>& names() const { return names_; }

  void coarsen(double reduction);

  /// Values times `factor`, with NaN in the holes.
  Grid<float> read(SampleWindow window, double factor = 1);

  /// Whether what has been read shows voids that the raster does not declare. They are holes from now on, so
  /// read it again.
  bool revise();
  const std::vector<float>& voids() const { return voids_; }
  void add_void(float mark);

  /// Whether its alpha was 0 wherever it has been read, over samples that vary. It is ignored from now on.
  bool drop_unused_alpha();

  /// Doubts about the raster and its voids. `nodata_key` is the key that would say so, if any.
  std::vector<std::string> notes(std::string_view nodata_key) const;

 private:
  void choose();

  Raster raster_;
  HeightFileOptions options_;
  Band band_;
  SampleReader alpha_;
  std::vector<std::string> names_;
  int surfaces_ = 1;
  int number_ = 1;
  std::vector<float> voids_;  ///< The undeclared ones.
  VoidWatch shown_;
  VoidWatch hidden_;  ///< By the alpha.
};

}  // namespace scarp
