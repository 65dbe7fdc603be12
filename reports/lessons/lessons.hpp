#pragma once

#include "scarp/reports/lesson.hpp"

namespace scarp::lesson {

Content brownian_loop(Quality quality, const Progress& progress);
Content profile_levels(Quality quality, const Progress& progress);
Content base_diagrams(Quality quality, const Progress& progress);
Content great_circle(Quality quality, const Progress& progress);
Content antipodes(Quality quality, const Progress& progress);
Content theory(Quality quality, const Progress& progress);
Content algorithms(Quality quality, const Progress& progress);

}  // namespace scarp::lesson
