#pragma once

#include <functional>
#include <memory>

namespace scarp {

/// Calls `body(0)` … `body(count - 1)` on all threads, in any order. Calls may nest, even under a lock. An
/// index should stand for a row or a tile of work, not for one sample.
void parallel_for(int count, const std::function<void(int)>& body);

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

}  // namespace scarp
