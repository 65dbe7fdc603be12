#include "scarp/core/rasters/colour_reader.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "scarp/core/colour.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/void_watch.hpp"

namespace scarp {
namespace {

struct UsualScale {
  double full;
  double most;  ///< Sharpening and bright clouds pass the full level.
};

/// Shares, bytes, a sensor's 12 bits, reflectances in ten thousandths, and 16 bits.
constexpr std::array<UsualScale, 5> usual_scales = {
    {{1, 2}, {255, 300}, {4095, 4095}, {10'000, 12'000}, {UINT16_MAX, INFINITY}}};

/// Of the samples above 0, the share that may be brighter than their scale holds.
constexpr double glints = 0.01;

/// The steps of the table from sRGB to linear light. Each level of a byte is one of them.
constexpr int light_steps = 255 * 16;

std::optional<std::array<int, 3>> colours_of(const Raster& raster) {
  if (const auto named = colour_bands(raster.bands)) return named;
  std::vector<int> others;
  for (int index = 0; index < std::ssize(raster.bands); ++index) {
    if (index != alpha_band(raster.bands)) others.push_back(index);
  }
  if (others.size() != 3 || raster.is_series) return std::nullopt;
  return std::array{others[0], others[1], others[2]};
}

}  // namespace

bool is_picture(const Raster& raster) { return !raster.bands.front().palette.empty() || colours_of(raster); }

ColourReader::FullScale::FullScale(const Band& band)
    : is_known_(band.white),
      is_whole_((band.type.starts_with('u') || band.type.starts_with('i')) && band.scale == 1),
      most_(band.type == "i2" ? INT16_MAX : UINT16_MAX),
      counts_(usual_scales.size()) {
  level_ = band.white.value_or(is_whole_ ? most_ : usual_scales.front().full);
}

void ColourReader::FullScale::see(const Grid<float>& values) {
  if (is_known_) return;
  for (const float value : values.values()) {
    std::size_t scale = is_whole_ ? 1 : 0;
    while (value > usual_scales.at(scale).most) ++scale;
    if (value > 0) ++counts_[scale];
  }
}

bool ColourReader::FullScale::revise() {
  std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
  if (std::exchange(is_known_, true) || counts_.back() == 0) return false;
  const auto scale = std::ranges::lower_bound(counts_, (1 - glints) * counts_.back()) - counts_.begin();
  const double found = std::min(usual_scales.at(scale).full, most_);
  return std::exchange(level_, found) != found;
}

ColourReader::ColourReader(Raster raster, std::optional<Bounds> levels)
    : raster_(std::move(raster)), levels_(levels), white_(channels().front()), opaque_(channels().back()) {}

std::vector<Band> ColourReader::channels() const {
  const std::vector<Band>& bands = raster_.bands;
  if (!bands.front().palette.empty()) return palette_bands(bands.front());
  std::vector<Band> chosen;
  for (const int index : colours_of(raster_).value_or(std::array{0, 0, 0})) chosen.push_back(bands[index]);
  if (const auto alpha = alpha_band(bands)) chosen.push_back(bands[*alpha]);
  return chosen;
}

Image ColourReader::read(SampleWindow window) {
  static const std::vector<float> light = [] {
    std::vector<float> table(light_steps + 1);
    for (int step = 0; step <= light_steps; ++step)
      table[step] = srgb_to_linear(static_cast<float>(step) / light_steps);
    return table;
  }();
  const std::vector<Band> bands = channels();
  std::array<Grid<float>, 3> colours = read_colours({bands[0], bands[1], bands[2]}, window);
  const Grid<float> opacity = bands.size() > 3 ? read_levels(bands[3], window) : Grid<float>();
  opaque_.see(opacity);
  for (std::size_t part = 0; part < colours.size(); ++part) {
    // Programs fill the margins of a picture with such marks, and do not always say so.
    for (float& level : colours.at(part).values())
      level = level < 0 && is_usual_void_mark(level) ? NAN : level;
    bands[part].unpack(colours.at(part).values());
    if (!levels_) white_.see(colours.at(part));
  }
  const auto [black, white] = levels_.value_or(Bounds{0, raster_.is_linear ? 1 : white_.level()});
  const auto low = static_cast<float>(black);
  const auto gain = static_cast<float>(1 / (white - black));
  const auto full = static_cast<float>(opaque_.level());
  // In this order, NaN clamps to 0.
  const auto saturated = [](float share) { return std::min(std::max(0.F, share), 1.F); };
  Image picture(window.size);
  parallel_for(picture.height(), [&](int y) {
    for (int x = 0; x < picture.width(); ++x) {
      const float given = opacity.empty() ? 1 : saturated(opacity(x, y) / full);
      const float alpha = std::isnan(colours[0](x, y)) ? 0 : given;
      const float straight =
          !opacity.empty() && bands.back().is_premultiplied && alpha > 0 ? gain / alpha : gain;
      const auto part = [&](const Grid<float>& levels) {
        const float share = saturated((levels(x, y) - low) * straight);
        return alpha * (raster_.is_linear ? share : light[std::lrint(share * light_steps)]);
      };
      picture(x, y) = {part(colours[0]), part(colours[1]), part(colours[2]), alpha};
    }
  });
  return picture;
}

bool ColourReader::revise() {
  const bool has_new_white = white_.revise();
  return opaque_.revise() || has_new_white;
}

}  // namespace scarp
