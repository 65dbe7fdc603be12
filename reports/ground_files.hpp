// A scene's cover and trees, as an engine takes them.
#pragma once

#include "scarp/render/jobs/ground.hpp"
#include "scarp/reports/pieces.hpp"

namespace scarp {

/// The files that go with a cover: NAME.key.csv, and then NAME.KIND.EXT for each kind.
std::vector<std::filesystem::path> cover_companions(const std::filesystem::path& file,
                                                    std::span<const CoverKind> kinds);

/// Writes the commonest kind's colour at each sample, and the companions. `part` is that piece of the
/// terrain.
void write_cover(const std::filesystem::path& file, std::span<const CoverKind> kinds, const Piece& piece,
                 const Terrain& part, const std::string& description);

/// A table of the trees on a piece of `whole`. x, y and z are those of its mesh, and a terrain with a place
/// adds its own coordinates. Returns how many there are.
std::size_t write_trees(const std::filesystem::path& file, std::span<const GroundTree> trees,
                        const Piece& piece, const Terrain& whole, double exaggeration);

}  // namespace scarp
