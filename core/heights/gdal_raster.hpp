#pragma once

#include <memory>

#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

/// An open dataset as heights. The result's `read` keeps it open.
StoredHeights heights_in(const std::shared_ptr<LocalDataset>& dataset, const HeightFileOptions& options);

/// Takes the coordinate system from a .prj beside `file`, if the place has none yet, and with it the heights'
/// unit. GDAL looks for one only with some formats.
void apply_projection_file(const std::filesystem::path& file, StoredHeights& stored);

}  // namespace scarp
