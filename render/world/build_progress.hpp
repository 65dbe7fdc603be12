#pragma once

#include <memory>

#include "scarp/core/progress.hpp"

namespace scarp {

// The names under which a picture's tasks are told to a `Progress`.
inline constexpr const char* building_task = "building the world";
inline constexpr const char* rendering_task = "rendering";
inline constexpr const char* frames_task = "rendering frames";

/// Each is the percentage of a landscape's build that is done when that part is.
enum class BuildStage {
  begun = 0,
  water = 20,
  cover = 25,
  solid = 40,
  air = 60,
  ground = 80,
  trees = 90,
  view = 100
};

/// Tells how far a world's build has got. A part may be asked for again, and that is no step back. Its copies
/// count together.
class BuildProgress {
 public:
  BuildProgress() = default;
  explicit BuildProgress(Progress progress) : progress_(std::move(progress)) {}

  void reach(BuildStage stage) const {
    const int percent = static_cast<int>(stage);
    if (!progress_ || percent <= *reached_) return;
    *reached_ = percent;
    progress_(building_task, percent / 100.0);
  }

 private:
  Progress progress_;
  std::shared_ptr<int> reached_ = std::make_shared<int>(-1);
};

}  // namespace scarp
