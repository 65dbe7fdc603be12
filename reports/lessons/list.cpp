#include "scarp/reports/lesson.hpp"

namespace scarp {

std::span<const Lesson> lessons() { return {}; }

}  // namespace scarp
