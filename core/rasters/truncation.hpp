#pragma once

#include "scarp/core/geo/local_dataset.hpp"

namespace scarp {

/// Refuses an ENVI or classic netCDF file that is shorter than its header says. Their drivers take the
/// missing part for zeros; the others report it.
void refuse_if_cut_short(const std::filesystem::path& file, const LocalDataset& dataset);

}  // namespace scarp
