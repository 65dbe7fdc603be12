// Independent pieces of work, run side by side under one progress bar.
#pragma once

#include <vector>

#include "scarp/core/progress.hpp"

namespace scarp {

struct Task {
  double cost = 1;
  bool runs_alone = false;
  std::function<void(const Progress&)> run;
  /// Told why, if `run` throws. The other tasks go on. Calls never overlap.
  std::function<void(const std::string& cause)> on_failure;
  /// May be empty. It follows either outcome, and is under the same lock.
  std::function<void()> on_end;
};

double total_cost(const std::vector<Task>& tasks);

void run_tasks(const std::string& title, const std::vector<Task>& tasks, const Progress& progress);

}  // namespace scarp
