// From a film's radiance and marks to the picture that is shown.
#pragma once

#include "scarp/render/film/accumulator.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp {

/// Every decision about sampling a picture and showing it.
struct FilmPlan {
  SampleBudget budget;
  Aovs layers;
  bool denoises = false;
  ToneCurve tone;
  Background background;
  double dpi = 0;
  std::optional<PixelFilter> sharpens;  ///< The filter whose blur is to be undone.

  /// Those asked for, and the denoiser's guides.
  Aovs sampled_layers() const { return {layers.depth, layers.normal || denoises, layers.albedo || denoises}; }
};

Image develop(const Film& film, const FilmPlan& plan);

/// As `develop`, with no exposure, tone curve or sharpening: linear light over the background.
Image undeveloped(const Film& film, const FilmPlan& plan);

/// Inks a wireframe's lines into the radiance, and gives the film its annotations.
void add_annotations(Annotations annotations, Film& film);

/// The developed picture at its printed size, under its lines and letters as vectors.
Sketch printed_figure(const Film& film, const FilmPlan& plan);

}  // namespace scarp
