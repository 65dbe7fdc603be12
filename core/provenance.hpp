// The recipe that each picture and height file carries, so that it can be made again.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scarp/core/terrain.hpp"
#include "scarp/core/value.hpp"

namespace scarp {

/// "0.1.0".
std::string_view version();

/// A short fingerprint of some bytes, or of a file's, in hexadecimal.
std::string digest(std::string_view bytes);
std::string file_digest(const std::filesystem::path& file);

/// "WxH" and the digest of the samples, as 32-bit floats in reading order, and then "placed" if they lie on a
/// map. There is at least one band.
std::string array_digest(std::span<const Grid<float>> bands, bool is_placed = false);

/// A fingerprint of every member of a terrain.
std::string terrain_digest(const Terrain& terrain);

/// Every file that resolved `settings` read: each path in them, at any depth, and then the files that
/// GDAL reads with it, such as world files, masks and the members of a VRT.
std::vector<std::filesystem::path> input_files(const Value& settings);

/// A fingerprint of the bytes of all those files, for a cache key. Their folders do not enter it.
std::string inputs_digest(const Value& settings);

/// A fingerprint of resolved settings, of the bytes of their files and of this release, wherever the files
/// lie.
std::string settings_digest(const Value& settings);

/// Refuses an `output` that is one of the files that the resolved `scene` reads.
void require_not_an_input(const Value& scene, const std::filesystem::path& output);

/// Resolved settings as TOML for a file in `folder` that others may see. No path in it is absolute, or names
/// the target of a link or a folder that was not typed in the setting itself.
std::string published_toml(const Value& settings, const std::filesystem::path& folder);

/// The text to store inside `output`: the resolved `scene`, scarp's version, and the digest of every
/// input file that the scene names. It makes the check above too.
std::string provenance_text(const Value& scene, const std::filesystem::path& output);

/// That text as an element to put inside `<svg>`.
std::string svg_provenance(std::string_view text);

/// That text as comment lines, each opened by `marker`, for the top of a text file.
std::string commented_provenance(std::string_view text, std::string_view marker = "#");

struct Provenance {
  Value scene;                 ///< Its paths start from the folder of the file that carried it.
  std::string scarp_version;   ///< The release that wrote it.
  Value::Table input_digests;  ///< By the scene key that names each input file.
};

/// Refuses a file that carries no recipe, or one of a newer format.
Provenance read_provenance(const std::filesystem::path& file);

/// Points each input that is not where the recipe says at a file with its name and digest, if there is one
/// near `carrier` or the working folder. Returns a note for each.
std::vector<std::string> locate_inputs(Provenance& provenance, const std::filesystem::path& carrier);

/// The files that the scene names and whose bytes, or whose side files', are not those recorded. Refuses a
/// missing one.
std::vector<std::filesystem::path> changed_inputs(const Provenance& provenance);

}  // namespace scarp
