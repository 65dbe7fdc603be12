// One pane's pictures of a scene, from a coarse one to the very one that `scarp render` makes.
#pragma once

#include "scarp/render/plan/planner.hpp"
#include "scarp/render/render.hpp"

namespace scarp::preview {

enum class Stage { coarse, ground, refining, finished };

/// Keeps the terrain and its world from one scene to the next. For one thread.
class Refiner {
 public:
  /// Makes the scene's terrain, unless it has it. `stamp` is that of the input files.
  void prepare(const Scene& scene, const std::string& stamp, const RenderOptions& options);

  /// Where the scene's camera would stand clear of the ground, if it is placed under it.
  std::optional<Value> raised_camera(const Scene& scene);

  Value found_settings(const Scene& scene) { return fine_->found_settings(scene); }

  /// Shows each picture, and returns the last one's film. `whole` leaves nothing to its terrain.
  Film refine(const Scene& whole, const RenderOptions& options,
              const std::function<void(Stage, const Image&)>& show);

 private:
  Value recipe_;
  std::string stamp_;
  std::vector<std::string> notes_;
  // A world is as fine as its picture needs. With one planner, each size would undo the other's work.
  std::optional<Planner> coarse_;
  std::optional<Planner> fine_;
};

}  // namespace scarp::preview
