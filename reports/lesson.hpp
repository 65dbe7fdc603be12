// Computed content that a study's section asks for by name: `lesson = "creases"`.
#pragma once

#include <span>

#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

struct Lesson {
  std::string_view name;
  std::string_view summary;
  /// A pure function of the quality, since its result is cached. Lessons may run side by side.
  Content (*make)(Quality quality, const Progress& progress);
};

std::span<const Lesson> lessons();

}  // namespace scarp
