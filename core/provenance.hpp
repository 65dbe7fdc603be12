// The recipe that each picture and height file carries, so that it can be made again.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scarp/core/value.hpp"

namespace scarp {

/// "0.1.0".
std::string_view version();

/// A short fingerprint of some bytes, or of a file's, in hexadecimal.
std::string digest(std::string_view bytes);
std::string file_digest(const std::filesystem::path& file);

/// The text to store inside `output`: the resolved `scene`, scarp's version, and the digest of every
/// input file that the scene names.
std::string provenance_text(const Value& scene, const std::filesystem::path& output);

}  // namespace scarp
