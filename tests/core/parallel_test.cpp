#include "scarp/core/parallel.hpp"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

// Had the outer task held a lock or a static's guard, a second one on its thread would wait for ever.
TEST(Parallel, AThreadThatWaitsOnAnInnerLoopStartsNoOuterTask) {
  constexpr int threads = 48;
  const ThreadLimit limit(threads);
  std::atomic<int> intrusions = 0;
  std::atomic<int> steps = 0;
  tbb::task_arena(threads).execute([&] {
    parallel_for(400, [&](int outer) {
      thread_local int depth = 0;
      intrusions += depth++;
      parallel_for(outer % 8 == 0 ? 64 : 2, [&](int inner) {
        std::this_thread::sleep_for(std::chrono::microseconds(inner == 0 ? 50 : 900));
        ++steps;
      });
      --depth;
    });
  });
  EXPECT_EQ(intrusions, 0);
  EXPECT_EQ(steps, 50 * 64 + 350 * 2);
}

TEST(Parallel, AStopReachesInnerLoopsAndEndsWithItsScope) {
  std::atomic<bool> stop = false;
  std::atomic<int> steps = 0;
  const auto work = [&] {
    parallel_for(100, [&](int) {
      parallel_for(100, [&](int) {
        if (++steps == 50) stop = true;
      });
    });
  };
  {
    const StopScope scope(stop);
    EXPECT_THROW(work(), Stopped);
  }
  EXPECT_LT(steps, 5000);
  steps = 0;
  work();
  EXPECT_EQ(steps, 10000);
}

TEST(Parallel, AStoppedWriteLeavesNoFile) {
  const test::Scratch folder;
  const auto write = [](const std::filesystem::path& temporary) {
    write_file(temporary, "half");
    throw Stopped();
  };
  EXPECT_THROW(write_atomically(folder / "a.txt", write), Stopped);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(ControlGroup, LeavesTheLeastThatAnyLevelHasFreeOfCache) {
  const test::Scratch root;
  write_file(root / "jobs/one/memory.max", "max\n");
  EXPECT_FALSE(control_group_headroom(root.path(), "/jobs/one"));
  write_file(root / "jobs/memory.max", "1000\n");
  write_file(root / "jobs/memory.stat", "anon 300\nfile 600\nshmem 50\n");
  EXPECT_EQ(control_group_headroom(root.path(), "/jobs/one"), 650);
  write_file(root / "memory.max", "500\n");
  EXPECT_EQ(control_group_headroom(root.path(), "/jobs/one"), 500);
  EXPECT_EQ(control_group_headroom(root.path(), "/"), 500);
}

}  // namespace
}  // namespace scarp
