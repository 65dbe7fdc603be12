// The running mean of one tile's samples, and the rule for how many more it needs.
#pragma once

#include "scarp/render/film/tone.hpp"
#include "scarp/render/maths/sample.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/render.hpp"

namespace scarp {

/// With neither target, every pixel takes the most.
struct SampleBudget {
  int most = 1;
  std::optional<double> noise;  ///< An RMS error in linear luminance.
  std::optional<double> grain;  ///< The same in levels of 255, as shown.

  bool is_adaptive() const { return noise || grain; }

  /// About how many a pixel will take on average.
  int usual() const {
    constexpr int usual_for_grain = 12;
    return grain ? std::min(most, usual_for_grain) : most;
  }
};

class TileAccumulator {
 public:
  explicit TileAccumulator(const SampleBudget& budget);

  /// Takes runs of samples until it has `until` of them or needs no more, and records their mean in each
  /// layer that the film has. Where it pauses changes the result only within its noise.
  void refine(const TileSampler& sampler, int until, const ToneCurve& tone, const Tile& tile, Film& film);

  bool is_done() const { return next_run_ == 0; }

 private:
  void take_run(const TileSampler& sampler, int count, const ToneCurve& tone);

  SampleBudget budget_;
  Grid<Sample> mean_;
  Grid<float> errors_;  ///< As `Film::noise`.
  int taken_ = 0;
  int next_run_;
};

}  // namespace scarp
