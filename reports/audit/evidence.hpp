#pragma once

#include "scarp/gen/audit/evidence.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// Every kind is drawn at one size. Only a flaw is marked, since the worst place of clean ground is chance.
Drawing draw_evidence(const audit::Evidence& evidence, const std::string& title, bool is_flaw);

}  // namespace scarp
