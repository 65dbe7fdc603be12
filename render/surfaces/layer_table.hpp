// A look's layers, for a plane and for a dry planet.
//
// Each condition of a layer gives a margin: how far inside its limits a point is, in steps over which nature
// blurs that limit. Shelter, aspect and noise shift the least margin, and the layer lies where it is
// positive.
#pragma once

#include "scarp/render/maths/vectors.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// A slope on a scale that is cheap to reach from its tangent, and is degrees at 0°, 45° and 90°.
inline float degrees_of(float tangent) { return 90 * tangent / (1 + tangent); }

/// A `CoverLayer`, ready to be evaluated. A limit that cannot bind is infinite.
struct GroundLayer {
  Rgb colour;
  Rgb mottle;
  Span altitude;
  Span slope;
  float waterside;
  float patch_bias;
  float hollows;
  float shade;
  float softness;
  float roughness;
  float bands;
  float stones;
  float trees;
  float crevasses;
};

std::vector<GroundLayer> ground_layers(const SurfaceSettings& settings);

/// How far a value is inside a span.
inline float depth_in(const Span& span, float value) {
  return std::min(value - span.enter, span.leave - value);
}

/// Lays the layers over each other, and calls `visit(index, share)` for each that shows. `margin(index)` is
/// not asked of the first, which is everywhere.
template <class Margin, class Visit>
void for_each_showing(const std::vector<GroundLayer>& layers, const Margin& margin, const Visit& visit) {
  float bare = 1;  // The share that no layer above has taken.
  for (int index = static_cast<int>(layers.size()) - 1; index >= 0 && bare > 0; --index) {
    const float softness = layers[index].softness;
    const float share = bare * (index > 0 ? smoothstep(-softness, softness, margin(index)) : 1);
    if (share == 0) continue;
    bare -= share;
    visit(index, share);
  }
}

}  // namespace scarp
