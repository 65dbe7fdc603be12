#pragma once

#include "scarp/reports/study.hpp"

namespace scarp {

/// What the templates are filled with. It has `chapters`: each is a section of level 1 with its parts.
Value page_fields(const Study& study, const std::string& quality);

}  // namespace scarp
