// One picture of the page: the scene that it is asked for, and what it has made of that so far.
#pragma once

#include "scarp/render/render.hpp"
#include "scarp/reports/preview/source.hpp"
#include "scarp/reports/preview/worker.hpp"

namespace scarp::preview {

class Refiner;

struct Job {
  std::shared_ptr<const Source> source;
  Value settings;
  Scene scene;
  std::string stamp;  ///< Of its input files.
};

struct Picture {
  int number = 0;  ///< Counts up in each pane.
  Size size;
  std::string pixels;        ///< Red, green, blue and alpha bytes, as a PNG would hold them.
  Job job;                   ///< Its scene leaves nothing to the terrain.
  std::optional<Film> film;  ///< Of a finished one.
};

/// Call every member, but the destructor, with the mutex held.
class Pane {
 public:
  /// `changed` is called with the mutex held whenever there is news.
  Pane(std::mutex& mutex, std::function<void()> changed);
  ~Pane();

  /// Stops the work in flight, unless it is for the same picture.
  void show(const Job& job);
  /// Null for no audit.
  void audit(const Recipe* recipe, const std::string& stamp);
  /// Stops, until the next `show`.
  void hold();

  /// What the terrain has decided for the latest job, once that is known.
  const std::optional<Value>& found() const { return found_; }
  /// The last good one. Null before the first.
  std::shared_ptr<const Picture> picture() const { return picture_; }
  Value status() const;

 private:
  void draw(Job job);
  /// From a worker: makes a change, unless a later task has been started.
  void publish(const std::function<void()>& change);

  std::mutex& mutex_;
  std::function<void()> changed_;
  std::unique_ptr<Refiner> refiner_;
  Value asked_;    ///< All that decides the picture.
  Value audited_;  ///< And the audit.
  Value progress_;
  Value verdicts_;
  Value::Array notes_;
  std::optional<Value> found_;
  std::shared_ptr<const Picture> picture_;
  Worker drawing_;  // Last, so that they end first.
  Worker auditing_;
};

}  // namespace scarp::preview
