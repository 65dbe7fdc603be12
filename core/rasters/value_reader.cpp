#include "scarp/core/rasters/value_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

using Colours = std::array<Band, 3>;

float decoded(HeightEncoding encoding, double red, double green, double blue) {
  const double count = (red * 256 + green) * 256 + blue;
  return static_cast<float>(encoding == HeightEncoding::terrain_rgb ? (count - 100'000) / 10
                                                                    : count / 256 - 32768);
}

SampleReader encoded_reader(const Colours& colours, HeightEncoding encoding) {
  return [=](SampleWindow window) {
    auto [red, green, blue] = read_colours(colours, window);
    for (std::size_t i = 0; i < window.size.area(); ++i) {
      if (std::max({red.values()[i], green.values()[i], blue.values()[i]}) > 255)
        refuse("its samples pass 255, and an encoding packs heights into 8-bit colours");
      red.values()[i] = decoded(encoding, red.values()[i], green.values()[i], blue.values()[i]);
    }
    return red;
  };
}

/// By the weights of Rec. 709, in a form that leaves a grey as it is.
SampleReader luma_reader(const Colours& colours) {
  return [=](SampleWindow window) {
    auto [red, green, blue] = read_colours(colours, window);
    for (std::size_t i = 0; i < window.size.area(); ++i) {
      float& level = red.values()[i];
      level += 0.7152F * (green.values()[i] - level) + 0.0722F * (blue.values()[i] - level);
    }
    return red;
  };
}

/// Lightness times opacity. Black is a level above clear, so that a black stroke on a clear sheet shows.
SampleReader paint_reader(const Band& lightness, const Band& alpha) {
  return [=](SampleWindow window) {
    Grid<float> levels = read_levels(lightness, window);
    const auto opaque = static_cast<float>(alpha.white.value_or(1));
    std::ranges::transform(levels.values(), read_levels(alpha, window).values(), levels.values().begin(),
                           [&](float level, float opacity) { return (level + 1) * opacity / opaque; });
    return levels;
  };
}

/// Game engines keep heights in red alone.
SampleReader grey_reader(const Colours& colours) {
  return [colours, is_grey = true, is_red = true](SampleWindow window) mutable {
    Grid<float> red = colours[0].samples(window);
    for (const int channel : {1, 2}) {
      const Grid<float> other = colours.at(channel).read(window);
      for (std::size_t i = 0; i < window.size.area(); ++i) {
        if (std::isnan(red.values()[i])) continue;
        const float level = std::isnan(other.values()[i]) ? colours.at(channel).blanked : other.values()[i];
        is_grey = is_grey && level == red.values()[i];
        is_red = is_red && level == 0;
        if (is_grey || is_red) continue;
        refuse(fmt::format(
            "it is a colour picture (first at column {}, row {}), and colours are not heights. Set encoding "
            "to terrain-rgb or terrarium for a web map's tile, or band to red, green or blue for one "
            "channel.",
            window.left + i % window.size.width, window.top + i / window.size.width));
      }
    }
    return red;
  };
}

}  // namespace

ValueReader::ValueReader(Raster raster, HeightFileOptions options)
    : raster_(std::move(raster)), options_(std::move(options)) {
  if (options_.encoding && options_.band) refuse("an encoding uses all three colours, so it takes no band");
  // The mean of packed colours is no height.
  if (options_.encoding) raster_.overview = {};
  choose();
}

void ValueReader::choose() {
  // With wider samples, a palette only suggests how to show them.
  const Band& first = raster_.bands.front();
  const std::vector<Band> bands =
      !first.palette.empty() && first.type == "u1" ? palette_bands(first) : raster_.bands;
  const std::optional<int> alpha = alpha_band(bands);
  std::vector<int> data;
  names_.clear();
  for (int index = 0; index < std::ssize(bands); ++index) {
    names_.push_back(bands[index].name);
    if (index != alpha) data.push_back(index);
  }
  surfaces_ = static_cast<int>(data.size());
  auto colours = colour_bands(bands);
  if (options_.encoding && data.size() < 3)
    refuse("an encoding needs red, green and blue, and it has " + list_bands(names_));
  if (options_.encoding && !colours) colours = {data[0], data[1], data[2]};

  // In a file of several variables, the choice was of one of those.
  const bool is_chosen = options_.band && raster_.variables.empty();
  int chosen =
      is_chosen ? find_band(names_, *options_.band) : band_named_as_heights(names_).value_or(data[0]);
  if (colours && (options_.encoding || (!is_chosen && std::ranges::count(*colours, data[0]) > 0))) {
    const Colours parts = {bands[(*colours)[0]], bands[(*colours)[1]], bands[(*colours)[2]]};
    chosen = colours->front();
    band_ = options_.encoding ? Band() : parts[0];
    band_.read = options_.encoding     ? encoded_reader(parts, *options_.encoding)
                 : options_.takes_luma ? luma_reader(parts)
                                       : grey_reader(parts);
    surfaces_ -= 2;
  } else {
    band_ = bands[chosen];
  }
  number_ = chosen + 1;
  if (options_.nodata) band_.nodata.push_back(to_sample(*options_.nodata));
  band_.nodata.insert(band_.nodata.end(), voids_.begin(), voids_.end());
  if (!alpha || alpha == chosen) return;
  if (options_.takes_luma && band_.white && !raster_.transform) {
    band_.read = paint_reader(band_, bands[*alpha]);
  } else {
    alpha_ = std::bind_front(read_levels, bands[*alpha]);
  }
}

void ValueReader::coarsen(double reduction) {
  if (!raster_.overview) return;
  raster_.coarsen(reduction);
  choose();
}

Grid<float> ValueReader::read(SampleWindow window, double factor) {
  Grid<float> samples = band_.samples(window);
  const Grid<float> opacity = alpha_ ? alpha_(window) : Grid<float>();
  std::vector<std::array<VoidWatch, 2>> watches(samples.height());
  parallel_for(samples.height(), [&](int y) {
    const std::span<float> row = samples.row(y);
    for (int x = 0; x < opacity.width(); ++x) {
      if (opacity(x, y) > 0) continue;
      watches[y][1].see(row.subspan(x, 1));
      row[x] = NAN;
    }
    watches[y][0].see(row);
    band_.unpack(row, factor);
  });
  for (const auto& [shown, hidden] : watches) {
    shown_.join(shown);
    hidden_.join(hidden);
  }
  return samples;
}

bool ValueReader::revise() {
  // Scarp declares the voids of its own files, and a user who names one value has named them all.
  const auto mark = raster_.record || options_.nodata ? std::nullopt : shown_.void_mark();
  // Packed samples reach the top of their type by design.
  if (!mark || (*mark > 0 && band_.scale != 1)) return false;
  add_void(*mark);
  return true;
}

void ValueReader::add_void(float mark) {
  voids_.push_back(mark);
  band_.nodata.push_back(mark);
  shown_ = {};
}

bool ValueReader::drop_unused_alpha() {
  return shown_.is_empty() && hidden_.varies() && std::exchange(alpha_, {});
}

std::vector<std::string> ValueReader::notes(std::string_view nodata_key) const {
  std::vector<std::string> notes = raster_.notes;
  for (const float mark : voids_) {
    notes.push_back(
        fmt::format("the value {} lies far from all the others, and was taken to mark voids.", mark));
    if (!nodata_key.empty()) notes.back() += fmt::format(" To keep it, set {} to another value.", nodata_key);
  }
  if (const auto value = shown_.suspect(); value && !nodata_key.empty()) {
    notes.push_back(fmt::format(
        "the value {0} lies far from all the others. If it marks voids, set {1} to {0} (--nodata={0}).",
        *value, nodata_key));
  }
  if (!alpha_ && hidden_.varies()) notes.emplace_back("its alpha is 0 everywhere, and was ignored.");
  return notes;
}

}  // namespace scarp
