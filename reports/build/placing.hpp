// Gives computed content its files in a gallery's folder.
#pragma once

#include "scarp/reports/build/store.hpp"
#include "scarp/reports/study.hpp"

namespace scarp {

struct ContentPlace {
  std::string documents;  ///< The folder for tables, data and drawings: empty, or ending in a slash.
  std::string pictures;   ///< The same for the other figures.
  Picture remaking;       ///< The recipe and commands that every drawing and image shares.
};

/// Puts the folder in front of each name, and a `Picture` in place of each drawing and image. Returns
/// what writes those and the data files.
std::vector<Output> place(Content& content, const ContentPlace& where);

/// As `place`, for one imported picture, which has its name already. It reads the file.
std::vector<Output> place_imported(Figure& figure);

/// The data file of `content` that `scene` asks for by `own_drape_key`, or null.
const DataFile* own_drape(const Value& scene, const Content& content);
/// Tells `scene` where that file now is.
void use_own_drape(Value& scene, const std::filesystem::path& file);

}  // namespace scarp
