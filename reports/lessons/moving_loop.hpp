#pragma once

#include <cstdint>

#include "scarp/reports/content.hpp"

namespace scarp::lesson {

/// A Brownian loop being drawn, and then filled from its coast inward.
Motion moving_loop(std::uint64_t seed, int steps, Size size);

}  // namespace scarp::lesson
