// What bands mean, and which is which.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/raster.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

/// Many files mark voids with the largest float and do not say so.
constexpr float beyond_any_value = 3e38F;

/// In the order of `BandRole`, from red.
constexpr std::array<std::string_view, 4> role_names = {"red", "green", "blue", "alpha"};

/// In lower case, with a colour's initial spelt out.
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  for (const std::string_view colour : role_names) {
    if (plain == colour.substr(0, 1)) plain = colour;
  }
  return plain;
}

BandRole role_named(std::string_view name) {
  const auto* found = std::ranges::find(role_names, plain_name(name));
  return found == role_names.end() ? BandRole::value : static_cast<BandRole>(found - role_names.begin() + 1);
}

std::optional<double> number(const Attributes& attributes, const std::string& name) {
  const std::vector<double> numbers = numbers_in(attribute(attributes, name));
  return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

void describe_holes(Band& band, const Attributes& attributes) {
  for (const char* name : {"_FillValue", "missing_value", "nodata"}) {
    for (const double mark : numbers_in(attribute(attributes, name))) band.nodata.push_back(to_sample(mark));
  }
  if (band.nodata.empty() && band.type == "i2") band.nodata = {INT16_MIN};
  band.blanked = to_sample(number(attributes, "encoding._FillValue").value_or(0));
  // Files give the range of packed samples in either unit.
  if (band.scale != 1 || band.offset != 0 || attributes.contains("encoding.scale_factor") ||
      attributes.contains("encoding.add_offset"))
    return;
  const std::vector<double> range = numbers_in(attribute(attributes, "valid_range"));
  band.valid = range.size() == 2 ? Bounds{range[0], range[1]}
                                 : Bounds{number(attributes, "valid_min").value_or(-INFINITY),
                                          number(attributes, "valid_max").value_or(INFINITY)};
}

void describe_levels(Band& band, const Attributes& attributes) {
  const bool is_png = attribute(attributes, "driver") == "PNG";
  const bool is_whole = band.type.starts_with('u') || band.type.starts_with('i');
  auto bits = is_whole ? number(attributes, "NBITS") : std::nullopt;
  // Elsewhere 16 bits often hold fewer.
  if (!bits && (band.type == "u1" || is_png)) bits = band.type == "u2" ? 16 : 8;
  if (!bits || !(*bits >= 1 && *bits <= 32) || band.scale != 1 || band.offset != 0) return;
  band.white = std::exp2(*bits) - 1;
  // A grey PNG of fewer than 8 bits spans 0 to 255, as other readers of pictures have it.
  if (!is_png || *bits >= 8 || attribute(attributes, "colorinterp") == "palette") return;
  band.scale = UINT8_MAX / *band.white;
  band.white = UINT8_MAX;
}

}  // namespace

std::string attribute(const Attributes& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? "" : found->second;
}

std::vector<double> numbers_in(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char letter) { return letter == '{' || letter == '}' || letter == ','; }, ' ');
  std::vector<double> numbers;
  for (const std::string_view field : split_fields(spaced, ' ')) {
    if (const auto found = parse_number(field)) numbers.push_back(*found);
  }
  return numbers;
}

Band described_band(SampleReader read, const Attributes& attributes) {
  Band band{.read = std::move(read),
            .name = attribute(attributes, "name"),
            .title = attribute(attributes, "long_name"),
            .unit = attribute(attributes, "units"),
            .type = attribute(attributes, "dtype"),
            .role = role_named(attribute(attributes, "colorinterp")),
            .scale = number(attributes, "scale_factor").value_or(1),
            .offset = number(attributes, "add_offset").value_or(0),
            .is_depth = attributes.contains("positive")
                            ? lower_case(attribute(attributes, "positive")) == "down"
                            : attribute(attributes, "standard_name").starts_with("sea_floor_depth"),
            .is_premultiplied = attribute(attributes, "TIFFTAG_EXTRASAMPLES").find('1') != std::string::npos};
  if (band.title.empty()) band.title = band.name;
  if (band.name.empty()) band.name = band.title;
  if (band.name.empty() && band.role != BandRole::value) band.name = attribute(attributes, "colorinterp");
  describe_holes(band, attributes);
  describe_levels(band, attributes);
  return band;
}

void Band::mark_holes(Grid<float>& samples, SampleWindow window) const {
  const Grid<float> shown = mask ? mask(window) : Grid<float>();
  const auto low = static_cast<float>(std::max<double>(valid.min, -beyond_any_value));
  const auto high = static_cast<float>(std::min<double>(valid.max, beyond_any_value));
  const std::vector<float> marks = nodata.empty() ? std::vector{NAN} : nodata;
  parallel_for(samples.height(), [&](int y) {
    const std::span<float> row = samples.row(y);
    for (const float mark : marks) {
      // With no branch, and with limits that a sample cannot alias, this loop is vectorised.
      const auto kept = [least = low, most = high, mark](float sample) {
        return (int{sample >= least} & int{sample <= most} & int{sample != mark}) != 0 ? sample : NAN;
      };
      std::ranges::transform(row, row.begin(), kept);
    }
    for (int x = 0; x < shown.width(); ++x) row[x] = shown(x, y) > 0 ? row[x] : NAN;
  });
}

Grid<float> Band::samples(SampleWindow window) const {
  Grid<float> result = read(window);
  mark_holes(result, window);
  return result;
}

void Band::unpack(std::span<float> samples, double factor) const {
  if (scale * factor == 1 && offset == 0) return;
  for (float& sample : samples) sample = to_sample(offset * factor + scale * factor * sample);
}

std::optional<std::array<int, 3>> colour_bands(const std::vector<Band>& bands) {
  // A name is given on purpose, and a role often by a writer's default.
  for (const bool is_by_name : {true, false}) {
    const auto index_of = [&](BandRole role) {
      const auto role_of = [&](const Band& band) { return is_by_name ? role_named(band.name) : band.role; };
      return static_cast<int>(std::ranges::find(bands, role, role_of) - bands.begin());
    };
    const std::array found = {index_of(BandRole::red), index_of(BandRole::green), index_of(BandRole::blue)};
    if (std::ranges::max(found) < std::ssize(bands)) return found;
  }
  return std::nullopt;
}

std::optional<int> alpha_band(const std::vector<Band>& bands) {
  // A band with a name of its own, such as "nir", has the role only by a writer's default.
  const auto found = std::ranges::find_if(bands, [](const Band& band) {
    const std::string name = lower_case(band.name);
    return name == "alpha" || (band.role == BandRole::alpha && name != "nir" && !name.ends_with("infrared"));
  });
  return found == bands.end() || bands.size() == 1 ? std::nullopt : std::optional<int>(found - bands.begin());
}

Grid<float> read_levels(const Band& band, SampleWindow window) {
  Grid<float> levels = band.read(window);
  for (float& level : levels.values()) level = std::isnan(level) ? band.blanked : level;
  return levels;
}

std::array<Grid<float>, 3> read_colours(const std::array<Band, 3>& bands, SampleWindow window) {
  std::array<Grid<float>, 3> colours;
  Grid<std::uint8_t> is_shown(window.size);
  for (std::size_t part = 0; part < bands.size(); ++part) {
    Grid<float> holed = colours.at(part) = bands.at(part).read(window);
    bands.at(part).mark_holes(holed, window);
    std::ranges::transform(holed.values(), is_shown.values(), is_shown.values().begin(),
                           [](float level, std::uint8_t shown) { return shown | !std::isnan(level); });
  }
  for (std::size_t part = 0; part < bands.size(); ++part) {
    const std::span<float> levels = colours.at(part).values();
    std::ranges::transform(levels, is_shown.values(), levels.begin(),
                           [blanked = bands.at(part).blanked](float level, std::uint8_t shown) {
                             return shown == 0 ? NAN : (std::isnan(level) ? blanked : level);
                           });
  }
  return colours;
}

std::vector<Band> palette_bands(const Band& indices) {
  std::vector<Band> bands;
  for (std::size_t part = 0; part < role_names.size(); ++part) {
    std::vector<float> levels;
    for (const auto& [code, colour] : indices.palette) {
      if (code < 0 || code > UINT16_MAX) continue;
      levels.resize(code + 1, NAN);
      levels[code] = static_cast<float>(colour.at(part));
    }
    const SampleReader read = [indices, levels](SampleWindow window) {
      Grid<float> samples = indices.samples(window);
      for (float& sample : samples.values()) {
        const bool is_listed = sample >= 0 && sample < static_cast<float>(levels.size());
        sample = is_listed ? levels[static_cast<int>(sample)] : NAN;
      }
      return samples;
    };
    Band& band = bands.emplace_back(
        described_band(read, {{"colorinterp", std::string(role_names.at(part))}, {"dtype", "u1"}}));
    band.unit = indices.unit;
    band.scale = indices.scale;
    band.offset = indices.offset;
  }
  return bands;
}

std::string list_bands(const std::vector<std::string>& names) {
  if (names.size() > 2 && std::ranges::count(names, names.front()) == std::ssize(names))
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

float to_sample(double number) {
  return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : NAN;
}

}  // namespace scarp
