// A raster as a picture: which bands are its colours, where it is clear, and which level is white.
#pragma once

#include "scarp/core/image.hpp"
#include "scarp/core/rasters/raster.hpp"

namespace scarp {

/// Whether it has a palette, or bands that are red, green and blue. Three that say nothing else are.
bool is_picture(const Raster& raster);

class ColourReader {
 public:
  /// `levels` are the values of black and white. Unset, white is the raster's own, or else is found from its
  /// samples.
  ColourReader(Raster raster, std::optional<Bounds> levels);

  const Raster& raster() const { return raster_; }
  void coarsen(double reduction) { raster_.coarsen(reduction); }

  Image read(SampleWindow window);

  /// Whether what has been read shows another white than was assumed. If so, read it again.
  bool revise();

 private:
  /// The level of full brightness or opacity, where that must be found from the samples.
  class FullScale {
   public:
    explicit FullScale(const Band& band);

    double level() const { return level_; }
    void see(const Grid<float>& values);
    bool revise();

   private:
    double level_;
    bool is_known_;
    bool is_whole_;
    double most_;                 ///< That its type holds.
    std::vector<double> counts_;  ///< Of the values that first fit in each of the usual scales.
  };

  std::vector<Band> channels() const;

  Raster raster_;
  std::optional<Bounds> levels_;
  FullScale white_;
  FullScale opaque_;
};

}  // namespace scarp
