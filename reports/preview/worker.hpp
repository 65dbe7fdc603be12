#pragma once

#include <condition_variable>
#include <thread>
#include <utility>

#include "scarp/core/parallel.hpp"

namespace scarp::preview {

/// A thread that runs only the latest task: a new one stops the one in flight. A task throws only `Stopped`.
class Worker {
 public:
  ~Worker() {
    thread_.request_stop();
    start({});
  }

  /// An empty task only stops.
  void start(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(task);
    is_outdated_ = true;
    arrival_.notify_one();
  }

 private:
  void run(const std::stop_token& end) {
    const StopScope scope(is_outdated_);
    while (const std::function<void()> task = take(end)) {
      try {
        task();
      } catch (const Stopped&) {
        continue;
      }
    }
  }

  std::function<void()> take(const std::stop_token& end) {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, end, [&] { return next_ != nullptr; });
    is_outdated_ = false;
    return std::exchange(next_, nullptr);
  }

  std::mutex mutex_;
  std::condition_variable_any arrival_;
  std::function<void()> next_;
  std::atomic<bool> is_outdated_ = false;
  std::jthread thread_{[this](const std::stop_token& end) { run(end); }};
};

}  // namespace scarp::preview
