// All that a preview knows: its sources, the user's edits and the panes that draw them. The page only shows
// it.
#pragma once

#include <deque>

#include "scarp/reports/preview/edits.hpp"
#include "scarp/reports/preview/pane.hpp"

namespace scarp::preview {

/// For any thread.
class Session {
 public:
  /// Refuses a source that `scarp render` would. The first two are shown.
  Session(const std::vector<std::string>& names, std::vector<std::string> assignments, Quality quality);
  ~Session();

  /// Refuses a state with a bad value, and then stays as it was.
  void change(const State& state);

  /// Takes up the files that have changed on the disk since the last call. For one thread.
  void follow_files();

  /// Waits a few seconds for a revision other than `seen`, and then describes everything.
  Value status(std::optional<std::int64_t> seen = {});

  /// Ends every wait, now and later.
  void close();

  /// Refuses a pane that has none.
  std::shared_ptr<const Picture> picture(std::size_t pane);

  Quality quality() const { return quality_; }

 private:
  struct Followed {
    std::shared_ptr<const Source> source;  ///< As it last was when it was good.
    std::string problem;
    std::string stamp;  ///< Of the scene file.
    std::string inputs_stamp;
  };

  void apply(const State& state);
  void take_up(std::size_t index, Followed followed);
  /// Starts the second pane once all that it takes from the first is known.
  void start_second();
  void announce();

  std::vector<std::string> assignments_;
  Quality quality_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::int64_t revision_ = 0;
  bool is_closed_ = false;
  std::vector<Followed> sources_;
  State state_;
  std::vector<Job> jobs_;
  Value::Array descriptions_;  ///< Of the jobs, for the page.
  bool second_waits_ = false;
  std::deque<Pane> panes_;
};

}  // namespace scarp::preview
