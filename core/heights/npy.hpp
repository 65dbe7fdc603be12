#pragma once

#include <string>

#include "scarp/core/grid.hpp"

namespace scarp {

/// What comes before the samples in NumPy's .npy of a raster of floats.
std::string npy_header(Size size);

/// The bytes of a whole .npy file.
std::string to_npy(const Grid<float>& values);

}  // namespace scarp
