#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace scarp {

/// Told how much of a named task is done, from 0 to 1. Calls for one task never overlap. May be empty.
using Progress = std::function<void(std::string_view task, double done)>;

/// For work that takes a task from one share of the way to another.
inline Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [=](std::string_view task, double done) { whole(task, done < 1 ? from + (to - from) * done : to); };
}

/// Counts the finished steps of a task, from any thread, and tells a `Progress`.
class StepCounter {
 public:
  StepCounter(Progress progress, std::string task, long steps)
      : progress_(std::move(progress)), task_(std::move(task)), steps_(steps) {
    if (progress_) progress_(task_, 0);
  }

  void step() {
    if (!progress_) return;
    const std::lock_guard lock(mutex_);
    progress_(task_, static_cast<double>(++done_) / static_cast<double>(steps_));
  }

 private:
  Progress progress_;
  std::string task_;
  long steps_;
  long done_ = 0;
  std::mutex mutex_;
};

}  // namespace scarp
