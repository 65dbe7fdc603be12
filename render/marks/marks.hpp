// Every line and letter of a figure. Legends take their room from the picture, so the figure keeps its size.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/render/marks/bars.hpp"
#include "scarp/render/scene.hpp"

namespace scarp {

struct World;
class View;

/// What goes over a film, and what a plate needs to add a legend of its own.
struct Annotations {
  Sketch sketch;  ///< At the printed size.
  Sketch wires;   ///< A wireframe's lines, which go under `sketch`.
  /// A film's radiance holds the wires too, so a vector file needs what is under them. Empty for nothing.
  Image under_wires;
  std::vector<ColourBar> colour_bars;
  std::optional<GroundScale> scale;  ///< Where the whole picture has one.
  std::string exaggeration;          ///< In words; empty if there is none, or if the sketch states it.
  std::vector<std::string> doubts;   ///< For the user: what was asked for, and could not be shown.
};

class Annotator {
 public:
  /// Reads the overlays and checks the text, so that a fault in either costs no render. `world` needs its
  /// terrain and its colouring, and is not kept.
  Annotator(const Scene& scene, const World& world);
  ~Annotator();

  /// What is left for the view to draw: the picture inside the margins, less the lines that are drawn here.
  const Scene& inner_scene() const;
  /// Puts an image of that picture in its place, on a transparent one of the figure's size.
  Image with_margins(Image inner) const;

  Annotations annotate(const World& world, const View& view) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace scarp
