#include "scarp/core/heights/channels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

using ColourReaders = std::array<SampleReader, 3>;

float decoded(HeightEncoding encoding, double red, double green, double blue) {
  const double count = (red * 256 + green) * 256 + blue;
  return static_cast<float>(encoding == HeightEncoding::terrain_rgb ? (count - 100'000) / 10
                                                                    : count / 256 - 32768);
}

SampleReader encoded_reader(const ColourReaders& colours, HeightEncoding encoding) {
  return [=](SampleWindow window) {
    Grid<float> red = colours[0](window);
    const Grid<float> green = colours[1](window);
    const Grid<float> blue = colours[2](window);
    for (std::size_t i = 0; i < window.size.area(); ++i) {
      if (std::max({red.values()[i], green.values()[i], blue.values()[i]}) > 255)
        refuse("its samples pass 255, and an encoding packs heights into 8-bit colours");
      red.values()[i] = decoded(encoding, red.values()[i], green.values()[i], blue.values()[i]);
    }
    return red;
  };
}

/// Game engines keep heights in red alone.
SampleReader grey_reader(const ColourReaders& colours) {
  return [colours, is_grey = true, is_red = true](SampleWindow window) mutable {
    Grid<float> red = colours[0](window);
    for (const int channel : {1, 2}) {
      const Grid<float> other = colours.at(channel)(window);
      for (std::size_t i = 0; i < window.size.area(); ++i) {
        if (std::isnan(red.values()[i])) continue;
        is_grey = is_grey && other.values()[i] == red.values()[i];
        is_red = is_red && other.values()[i] == 0;
        if (is_grey || is_red) continue;
        refuse(fmt::format(
            "it is a colour picture (first at column {}, row {}), and colours are not heights. Set encoding "
            "to "
            "terrain-rgb or terrarium for a web map's tile, or band to red, green or blue for one channel.",
            window.left + i % window.size.width, window.top + i / window.size.width));
      }
    }
    return red;
  };
}

SampleReader with_voids(SampleReader heights, SampleReader alpha, Size whole) {
  return [heights = std::move(heights), alpha = std::move(alpha), whole](SampleWindow window) {
    Grid<float> samples = heights(window);
    const Grid<float> opacity = alpha(window);
    // Some programs leave an alpha that they do not use at zero.
    const auto is_clear = [](float value) { return value == 0; };
    if (window.size == whole && std::ranges::all_of(opacity.values(), is_clear)) return samples;
    for (std::size_t i = 0; i < window.size.area(); ++i) {
      if (is_clear(opacity.values()[i])) samples.values()[i] = NAN;
    }
    return samples;
  };
}

/// In lower case, with a colour's initial spelt out.
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  for (const std::string_view colour : {"red", "green", "blue", "alpha"}) {
    if (plain == colour.substr(0, 1)) plain = colour;
  }
  return plain;
}

}  // namespace

std::string list_bands(const std::vector<std::string>& names) {
  if (names.size() > 2 && std::ranges::all_of(names, &std::string::empty))
    return fmt::format("1 to {}", names.size());
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    list += fmt::format("{}{}", i > 0 ? ", " : "", i + 1);
    if (!names[i].empty()) list += fmt::format(" ({:.60})", names[i]);
  }
  return list;
}

int find_band(const std::vector<std::string>& names, const BandChoice& choice) {
  const auto* name = std::get_if<std::string>(&choice);
  const auto index = name ? std::ranges::find(names, plain_name(*name), plain_name) - names.begin()
                          : std::get<int>(choice) - 1;
  if (index >= 0 && index < std::ssize(names)) return static_cast<int>(index);
  refuse(fmt::format("it has no band {}, only {}", name ? "'" + *name + "'" : std::to_string(index + 1),
                     list_bands(names)));
}

std::optional<int> band_named_as_heights(const std::vector<std::string>& names) {
  for (const char* word :
       {"elevation", "height", "heights", "dem", "dtm", "dsm", "elev", "altitude", "topo", "z"}) {
    const auto found = std::ranges::find(names, word, lower_case);
    if (found != names.end()) return static_cast<int>(found - names.begin());
  }
  return std::nullopt;
}

ChannelRole role_in_picture(int index, int count) {
  if (count % 2 == 0 && index == count - 1) return ChannelRole::alpha;
  return count < 3 ? ChannelRole::value : ChannelRole::colour;
}

int choose_channel(const std::vector<FileChannel>& channels, const HeightFileOptions& options,
                   StoredHeights& stored) {
  std::vector<std::string> names;
  std::vector<int> data;
  std::optional<int> alpha;
  for (int index = 0; index < std::ssize(channels); ++index) {
    names.push_back(channels[index].name);
    if (channels[index].role == ChannelRole::alpha && channels.size() > 1 && !alpha) {
      alpha = index;
    } else {
      data.push_back(index);
    }
  }
  if (data.empty()) refuse("it holds no samples");
  if (options.encoding && options.band) refuse("an encoding uses all three colours, so it takes no band");
  if (options.encoding && data.size() < 3)
    refuse("an encoding needs red, green and blue, and it has " + list_bands(names));

  const std::optional<int> named =
      options.band ? find_band(names, *options.band) : band_named_as_heights(names);
  const auto is_colour = [&](int place) { return channels[data[place]].role == ChannelRole::colour; };
  int chosen = data.front();
  if (options.encoding || (!options.band && data.size() >= 3 && is_colour(0) && is_colour(2))) {
    const ColourReaders colours = {channels[data[0]].read, channels[data[1]].read, channels[data[2]].read};
    stored.read = options.encoding ? encoded_reader(colours, *options.encoding) : grey_reader(colours);
    data.erase(data.begin() + 1, data.begin() + 3);
  } else {
    chosen = named.value_or(chosen);
    stored.read = channels[chosen].read;
  }
  if (!options.band && data.size() > 1) {
    stored.notes.push_back(
        fmt::format("its bands are {}, and band {} was read. Choose another with terrain.band.",
                    list_bands(names), chosen + 1));
  }
  if (alpha && alpha != chosen) stored.read = with_voids(stored.read, channels[*alpha].read, stored.size);
  stored.bands = static_cast<int>(data.size());
  return chosen;
}

}  // namespace scarp
