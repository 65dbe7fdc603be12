// Computed content that a study's section asks for: `lesson = "creases"`, or with parameters,
// `lesson = { name = "cell", base = "hexagon" }`.
#pragma once

#include <span>

#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// Its function depends on its arguments alone, since the result is cached. Lessons may run side by side.
class Lesson {
 public:
  Lesson(std::string_view called, std::string_view about, Content (*run)(Quality, const Progress&),
         double seconds = quick)
      : name(called), summary(about), seconds_(seconds), bind_([run] {
          return Bound{{}, run};
        }) {}

  /// `Settings` has the lesson's parameters as members, and a `declare`.
  template <class Settings>
  Lesson(std::string_view called, std::string_view about,
         Content (*run)(const Settings&, Quality, const Progress&), double seconds = quick)
      : name(called), summary(about), seconds_(seconds), bind_([run] {
          const auto settings = std::make_shared<Settings>();
          return Bound{parameters_of(*settings), [=](Quality quality, const Progress& progress) {
                         return run(*settings, quality, progress);
                       }};
        }) {}

  /// With their defaults.
  std::vector<ParameterInfo> parameters() const { return bind_().parameters.describe(); }

  /// The table that asks for this lesson, with its name and every default spelt out. Refuses a bad parameter.
  Value resolved(const Value& parameters) const;

  Content make(Quality quality, const Progress& progress, const Value& parameters = {}) const;

  /// On one core, as `ExpectedWork` counts them.
  double expected_seconds(Quality quality) const;

  std::string_view name;
  std::string_view summary;

 private:
  static constexpr double quick = 0.1;

  struct Bound {
    Parameters parameters;  ///< Of settings that `make` owns.
    std::function<Content(Quality, const Progress&)> make;
  };

  Bound bound_to(const Value& parameters) const;

  double seconds_;  ///< At standard quality.
  std::function<Bound()> bind_;
};

std::span<const Lesson> lessons();

}  // namespace scarp
