// Finished tiles on disk. Each process appends to a file of its own, so any number may share a folder, and
// one that is killed loses at most the tile that it was writing.
#pragma once

#include <fstream>
#include <mutex>

#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/render.hpp"

namespace scarp {

class Checkpoint {
 public:
  /// `key` stands for everything that decides the pixels. Tiles saved under another are ignored.
  Checkpoint(std::filesystem::path folder, std::string key, Film& film);

  /// Copies the saved tiles into the film, and says which they are.
  std::vector<bool> restore();

  /// From any thread.
  void save(int tile);

 private:
  /// The tile's rows, in each of the film's layers.
  std::vector<std::span<Rgba>> rows_of(int tile);

  std::filesystem::path folder_;
  std::string key_;
  Film& film_;
  FilmTiles tiles_;
  std::filesystem::path own_file_;
  std::ofstream out_;
  std::mutex mutex_;
};

/// The name, before its number, of each frame that is kept for an animation.
std::filesystem::path kept_frame(const std::filesystem::path& folder, const std::string& key);

/// Removes the tiles and frames that were kept under `key`, or under any if it is empty, and then the folder
/// if that leaves it empty. Nothing else in it is touched.
void discard_checkpoint(const std::filesystem::path& folder, const std::string& key);

}  // namespace scarp
