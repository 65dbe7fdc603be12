#pragma once

#include "scarp/reports/study.hpp"

namespace scarp {

/// Every section, figure, table and download of a built study, as JSON.
std::string make_manifest(const Study& study, const std::string& quality);

}  // namespace scarp
