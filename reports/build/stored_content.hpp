// Placed content as the note of a record, and back.
#pragma once

#include <optional>

#include "scarp/reports/content.hpp"

namespace scarp {

Value to_note(const Content& content);

/// Empty if the note is damaged, or has another shape than `to_note` gives.
std::optional<Content> from_note(const Value& note);

}  // namespace scarp
