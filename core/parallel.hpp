#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace scarp {

/// Calls `body(0)` … `body(count - 1)` on all threads, in any order. Calls may nest, even under a lock. An
/// index should stand for a row or a tile of work, not for one sample.
void parallel_for(int count, const std::function<void(int)>& body);

/// Thrown by work that was told to stop. It is no `std::exception`, so that nothing takes it for a failure.
struct Stopped {};

/// While it lives, the scarp calls on this thread throw `Stopped` soon after the flag is set.
class StopScope {
 public:
  explicit StopScope(const std::atomic<bool>& stop);  ///< The flag must outlast this.
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  const std::atomic<bool>* outer_;
};

/// For a long loop on one thread. `parallel_for` calls it before each index.
void stop_if_asked();

inline constexpr int max_threads = 4096;  ///< That a user may ask for.

/// Caps the threads of every scarp call in the process for as long as it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();

 private:
  struct Control;
  std::unique_ptr<Control> control_;
};

/// How many threads `parallel_for` may use now.
int thread_count();

/// One worker's share of a job that several split between them.
struct Shard {
  int number = 1;  ///< From 1.
  int count = 1;

  /// Items are dealt out in turn, so that costly neighbours go to different workers.
  bool takes(long item) const { return item % count == number - 1; }
};

}  // namespace scarp
