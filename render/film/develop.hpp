#pragma once

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/render/render.hpp"

namespace scarp {

/// As `develop`, with no exposure or tone curve: linear light over the background.
Image undeveloped(const Film& film, const Scene& scene);

/// Inks a wireframe's lines into the radiance, and gives the film its annotations.
void add_annotations(Annotations annotations, const Scene& scene, Film& film);

/// The developed picture at its printed size, under its lines and letters as vectors.
Sketch printed_figure(const Film& film, const Scene& scene);

}  // namespace scarp
