// Two-dimensional spectra of ground that may have holes.
#pragma once

#include <span>

#include "scarp/gen/audit/surface.hpp"

namespace scarp::audit {

/// The half of a spectrum whose waves run east.
struct Spectrum {
  Grid<float> power;
  Size period;
  /// How many bins hold one independent value, since a window and holes spread each wave over several.
  double redundancy = 1;

  /// In cycles a sample, east and south.
  Point frequency(int kx, int ky) const {
    return {1.0 * kx / period.width,
            1.0 * (2 * ky > period.height ? ky - period.height : ky) / period.height};
  }
};

/// Under a Hann window, which also falls smoothly to nothing at holes.
Spectrum windowed_spectrum(Grid<float> values);

struct Wave {
  double bearing = 0;  ///< Of its crests, in radians clockwise from north.
  double power = 0;
};

/// The waves of one length on the ground.
struct Ring {
  double frequency = 0;  ///< In cycles along the longer side of a cell.
  double power = 0;      ///< Their mean.
  std::vector<Wave> waves;
};

struct HeightSpectrum {
  std::vector<Ring> rings;
  double redundancy = 1;  ///< As a `Spectrum`'s, but less by the count of surfaces.
};

/// The surfaces' mean spectrum in no unit, from 8 cycles a side to a quarter of a cycle a sample, above which
/// any sampled surface has a grain. Rings are left out if so faint that they hold only leakage.
HeightSpectrum height_spectrum(std::span<const Surface> surfaces);

}  // namespace scarp::audit
