// Which of a file's bands or channels hold the heights, and which the voids.
#pragma once

#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

enum class ChannelRole { value, colour, alpha };

struct FileChannel {
  std::string name;  ///< May be empty.
  ChannelRole role = ChannelRole::value;
  SampleReader read;
};

/// Sets the `read` and `bands` of `stored`, adds a note if the choice was unclear, and returns the index of
/// the channel that speaks for the heights. Colours must be grey, or red alone, unless there is an encoding.
int choose_channel(const std::vector<FileChannel>& channels, const HeightFileOptions& options,
                   StoredHeights& stored);

/// The index of the band that the user named. Refuses one that is not there, and lists those that are.
int find_band(const std::vector<std::string>& names, const BandChoice& choice);

/// The index of the first name that means heights, such as "elevation".
std::optional<int> band_named_as_heights(const std::vector<std::string>& names);

/// "1 (elevation), 2 (error)".
std::string list_bands(const std::vector<std::string>& names);

/// The role of a picture's channel by its place: grey or RGB, and then alpha if the count is even.
ChannelRole role_in_picture(int index, int count);

}  // namespace scarp
