#pragma once

#include <memory>

#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/heights/channels.hpp"

namespace scarp {

/// A dataset's bands, or those of one of its overviews, with holes where its mask has them. A palette
/// becomes red, green, blue and alpha.
std::vector<FileChannel> channels_of(const std::shared_ptr<LocalDataset>& dataset,
                                     std::optional<int> overview = std::nullopt);

}  // namespace scarp
