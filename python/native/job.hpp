// One piece of long work. Python runs it on a thread of its own, without the interpreter's lock, and from
// another thread asks how it is getting on or tells it to stop. So no thread of scarp's ever calls into
// Python.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "scarp/core/parallel.hpp"
#include "scarp/render/render.hpp"

namespace scarp::python {

class Job {
 public:
  using Step = std::pair<std::string, double>;  ///< A task, and how much of it is done.

  explicit Job(std::optional<int> threads) : threads_(threads) {}

  /// Returns `work(options)`, whose progress and notes come here.
  template <class Work>
  auto run(const Work& work) {
    const StopScope scope(stop_);
    std::optional<ThreadLimit> limit;
    if (threads_) limit.emplace(*threads_);
    return work(RenderOptions{.progress = [this](std::string_view task, double done) { advance(task, done); },
                              .note = [this](const std::string& text) { note(text); }});
  }

  void stop() { stop_ = true; }

  /// Each gives what has come since it was last called: of steps, the latest of each task.
  std::vector<Step> take_steps() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(steps_, {});
  }
  std::vector<std::string> take_notes() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notes_, {});
  }

 private:
  void advance(std::string_view task, double done) {
    const std::scoped_lock lock(mutex_);
    if (steps_.empty() || steps_.back().first != task) steps_.emplace_back(task, done);
    steps_.back().second = done;
  }
  void note(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    notes_.push_back(text);
  }

  std::optional<int> threads_;
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::vector<Step> steps_;
  std::vector<std::string> notes_;
};

}  // namespace scarp::python
