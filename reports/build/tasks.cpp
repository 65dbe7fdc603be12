#include "scarp/reports/build/tasks.hpp"

#include <algorithm>
#include <atomic>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// A small figure spends much of its time on one thread, in building and encoding, so a few run at once.
// Threads beyond these help inside the tasks, which bounds the memory in use.
constexpr int max_tasks_at_once = 8;

}  // namespace

double total_cost(const std::vector<Task>& tasks) {
  double total = 0;
  for (const Task& task : tasks) total += task.cost;
  return total;
}

void run_tasks(const std::string& title, const std::vector<Task>& tasks, const Progress& progress) {
  const double total = total_cost(tasks);
  double done = 0;
  std::mutex mutex;

  const auto run = [&](const Task& task) {
    double reached = 0;
    const auto advance = [&](std::string_view, double share) {
      const std::lock_guard lock(mutex);
      if (share <= reached) return;
      done += (share - reached) * task.cost;
      reached = share;
      if (progress) progress(title, std::min(done / total, 0.999));
    };
    try {
      task.run(advance);
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex);
      task.on_failure(error.what());
    }
    advance(title, 1);
    const std::lock_guard lock(mutex);
    if (task.on_end) task.on_end();
  };

  if (progress) progress(title, 0);
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(thread_count(), max_tasks_at_once), [&](int) {
    for (std::size_t i = next++; i < tasks.size(); i = next++) {
      if (!tasks[i].runs_alone) run(tasks[i]);
    }
  });
  for (const Task& task : tasks) {
    if (task.runs_alone) run(task);
  }
  if (progress) progress(title, 1);
}

}  // namespace scarp
