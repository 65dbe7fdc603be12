// Keeps a folder's pages in step with its study, both while the figures are made and after.
#pragma once

#include <chrono>
#include <set>

#include "scarp/reports/build/store.hpp"
#include "scarp/reports/study.hpp"

namespace scarp {

class SitePages {
 public:
  static constexpr const char* record = "pages";  ///< In the store.

  /// The study and the store must outlast it.
  SitePages(const Study& study, Store& store, std::string quality_name)
      : study_(study), store_(store), quality_name_(std::move(quality_name)) {}

  /// Refuses to write over a page that scarp did not make.
  void require_room() const;

  /// Has no effect on a finished gallery, which keeps its page until the new one is whole.
  void show_while_unfinished();
  bool shows_unfinished() const { return shows_unfinished_; }

  /// A figure or a lesson has a placeholder from the first of these to the second.
  void await(const std::string& name) { awaited_.insert(name); }
  void settle(const std::string& name);

  /// A study may have thousands of quick figures, so this does nothing if it was called too lately.
  void write_unfinished();

  void write();
  bool are_current() const;

 private:
  using Clock = std::chrono::steady_clock;

  const Study& study_;
  Store& store_;
  std::string quality_name_;
  bool shows_unfinished_ = false;
  std::set<std::string> awaited_;
  Clock::time_point next_write_;
};

}  // namespace scarp
