#pragma once

namespace scarp {

/// One worker's share of a job that several split between them.
struct Shard {
  int number = 1;  ///< From 1.
  int count = 1;

  /// Items are dealt out in turn, so that costly neighbours go to different workers.
  bool takes(long item) const { return item % count == number - 1; }
};

}  // namespace scarp
