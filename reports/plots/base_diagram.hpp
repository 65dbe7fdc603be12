// A subdivision scheme's points and cells, drawn from the rules that the generator itself runs.
#pragma once

#include <string>

#include "scarp/gen/subdivision/scheme.hpp"
#include "scarp/reports/content.hpp"

namespace scarp::plots {

/// Level 0 is the base.
Drawing draw_base_level(const Scheme& scheme, int level, const std::string& title);

/// What its marks mean, at the same size.
Drawing draw_base_key();

}  // namespace scarp::plots
