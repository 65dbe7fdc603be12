// The key that says what each overlay's marks stand for.
#pragma once

#include <span>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/core/features/features.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// A sample of an overlay's marks, and its title beside it.
class KeyEntry {
 public:
  /// The overlay has a title.
  KeyEntry(const OverlaySettings& overlay, std::span<const Feature> features, bool is_grey);

  /// At most `room`, past which the title wraps.
  double width(const TextStyle& style, double room) const;

  /// From its top left corner. Returns its height.
  double draw(Sketch& sketch, Point corner, const TextStyle& style, double room) const;

 private:
  enum class Shape { point, line, area };

  double sample_width() const;  ///< In ems.

  OverlaySettings overlay_;
  Colour colour_;
  Shape shape_ = Shape::point;
};

}  // namespace scarp
