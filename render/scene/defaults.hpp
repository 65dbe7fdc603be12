// Defaults follow the view, the style and the quality. Those of version 1 never change: a later version's
// are a step taken after them, so a stored scene is upgraded by leaving that step out.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp {

RecipeDefaults recipe_defaults(const Value& settings, Quality quality);

/// For a scene that names no style.
Style default_style(const Scene& scene, const Value& settings);
Look default_look(const Scene& scene);
CloudKind default_cloud_kind(const Scene& scene);

/// For a scene that has been read whole, and names none.
double default_cloud_coverage(const Scene& scene, const Value& settings);

/// Dims a uniform sky as the sun sinks, so that a map's shadows keep their depth.
void suit_map_shadows(Scene& scene);

/// Moves the defaults from a natural mountain's to those of the view, base and style chosen.
void suit_defaults(Scene& scene, Domain domain, Quality quality);

/// For a scene that gives no `image.samples`: trees, snow and water need far more than sky and meadow do.
void suit_grain(Scene& scene, Quality quality);

/// Width over height of the picture that suits the view.
double default_aspect(const Scene& scene, Domain domain);

/// For an `image.size` that is a width alone, in its unit: that of the picture, and about that of its legend.
double fitting_height(const Scene& scene, Domain domain);

}  // namespace scarp
