// A subdivision scheme's points and cells, drawn from the rules that the generator itself runs.
#pragma once

#include <string>

#include "scarp/gen/subdivision/scheme.hpp"
#include "scarp/reports/content.hpp"

namespace scarp::plots {

/// 0 if the rule's parents are all older than its level; otherwise one more than their latest pass.
int pass_of(const Scheme& scheme, const Rule& rule);

void draw_new_point(Sketch& sheet, Point at, double radius, std::size_t pass);

/// Level 0 is the base, and 3 the last that can be drawn.
Drawing draw_base_level(const Scheme& scheme, int level, const std::string& title);

/// What its marks mean, at the same size.
Drawing draw_base_key();

}  // namespace scarp::plots
