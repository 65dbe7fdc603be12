#include "scarp/core/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <utility>

namespace scarp {
namespace {

constinit const std::atomic<bool> never_stops = false;
thread_local const std::atomic<bool>* current_stop = &never_stops;

}  // namespace

StopScope::StopScope(const std::atomic<bool>& stop) : outer_(std::exchange(current_stop, &stop)) {}
StopScope::~StopScope() { current_stop = outer_; }

void stop_if_asked() {
  if (*current_stop) throw Stopped();
}

void parallel_for(int count, const std::function<void(int)>& body) {
  // Tasks take the caller's floating-point mode. Otherwise whether they flush denormals would depend on
  // which library used TBB first.
  tbb::task_group_context context(tbb::task_group_context::isolated, tbb::task_group_context::fp_settings);
  const auto stoppable = [&body, stop = current_stop](int index) {
    const StopScope scope(*stop);
    stop_if_asked();
    body(index);
  };
  // A thread that waits here must take no task of an outer loop: that task might ask for a lock, or a
  // static's guard, that this thread holds.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, stoppable, context); });
}

struct ThreadLimit::Control {
  explicit Control(int threads) : limit(tbb::global_control::max_allowed_parallelism, threads) {}
  tbb::global_control limit;
};

ThreadLimit::ThreadLimit(int threads) : control_(std::make_unique<Control>(threads)) {}
ThreadLimit::~ThreadLimit() = default;

int thread_count() {
  return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

}  // namespace scarp
