// A picture laid on the ground, and filtered to the size of a pixel so that it does not shimmer.
#pragma once

#include <optional>
#include <vector>

#include "scarp/core/image.hpp"
#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/surfaces/colour_bar.hpp"

namespace scarp {

class Drape {
 public:
  struct Texture {
    Image picture;  ///< Its edges are the outer edges of the terrain's cells.
    std::optional<ColourBar> bar;
    bool is_blocky = false;   ///< Classes keep their square cells when they are enlarged.
    bool covers_sea = false;  ///< On maps and globes.
    bool covers_most = false;
    bool wraps = false;              ///< From its east edge to its west.
    std::vector<std::string> notes;  ///< On how its source was read.
  };

  explicit Drape(Texture texture);

  /// `ground` with the drape over it. `share` runs from (0, 0) in the north-west to (1, 1) in the
  /// south-east, and `width` is a pixel's, as a share of the drape's.
  Rgb over(const Rgb& ground, const Vec2& share, float width, float opacity) const;

  const std::optional<ColourBar>& bar() const { return bar_; }
  const std::vector<std::string>& notes() const { return notes_; }
  bool covers_sea() const { return covers_sea_; }
  /// Whether too little of the ground shows to need a bar of its own.
  bool covers_most() const { return covers_most_; }

 private:
  Imath::V4f at(int level, const Vec2& share) const;

  std::vector<Image> levels_;  ///< Each half the size of the one before.
  std::optional<ColourBar> bar_;
  bool is_blocky_;
  bool covers_sea_;
  bool covers_most_;
  bool wraps_;
  std::vector<std::string> notes_;
};

}  // namespace scarp
