// Defaults follow the view, the style and the quality. `given` is what the user wrote.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/render/scene/facts.hpp"

namespace scarp {

struct QualityDefaults {
  int picture_height;  ///< Of a 3:2 picture.
  int square_side;     ///< Of a square one with about as many pixels.
  int samples;
  int plane_side;
  int sphere_width;
  double grain;
  int most_for_grain;
};

QualityDefaults defaults_at(Quality quality);

RecipeDefaults recipe_defaults(const Value& given, Quality quality);

/// The style that reads the most of the given keys, if any reads one.
std::optional<Style> style_asked_for(const Value& given);

/// Moves the defaults from a natural mountain's to those of the view, base and style chosen.
void set_defaults(Scene& scene, const SceneFacts& facts, const Value& given, Quality quality);

/// Those that follow from other keys, once the scene has been read whole.
void set_dependent_defaults(Scene& scene, const SceneFacts& facts, const Value& given, Quality quality);

/// The `given` settings over those that draw heights which are not ground as what they are: a profile as a
/// line, and a drawing or a few steps in flat colours.
Value with_form_defaults(const Value& given, Form form);

}  // namespace scarp
