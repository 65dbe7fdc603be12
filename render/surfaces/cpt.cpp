// GMT's colour palette tables, in the forms of GMT 4 to 6.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/text_fields.hpp"
#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

using Fields = std::span<const std::string_view>;

constexpr std::uintmax_t most_bytes = 1 << 20;
constexpr int steps_round_hue = 24;  // Of a slice that blends in HSV.
constexpr double widest_gap = 1e-3;  // Between slices, as a share of their values: they are often rounded.

/// The names that GMT has of its own, or takes from X11 where CSS differs.
constexpr std::array<std::pair<std::string_view, std::uint32_t>, 11> gmt_names = {{{"green", 0x00ff00},
                                                                                   {"gray", 0xbebebe},
                                                                                   {"grey", 0xbebebe},
                                                                                   {"maroon", 0xb03060},
                                                                                   {"purple", 0xa020f0},
                                                                                   {"lightred", 0xff8080},
                                                                                   {"lightorange", 0xffc080},
                                                                                   {"lightmagenta", 0xff80ff},
                                                                                   {"lightbrown", 0xebbe55},
                                                                                   {"darkbrown", 0x783c1e},
                                                                                   {"darkyellow", 0x808000}}};

/// Hue in degrees, then saturation and value from 0 to 1.
using Hsv = Imath::V3d;

Colour from_shares(const Imath::V3d& shares) {
  const auto level = [](double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
  return {level(shares.x), level(shares.y), level(shares.z)};
}

Colour from_hsv(const Hsv& hsv) {
  const auto part = [&](double sixths) {
    const double turn = std::fmod(sixths + hsv.x / 60, 6);
    return hsv.z * (1 - hsv.y * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0));
  };
  return from_shares({part(5), part(3), part(1)});
}

Hsv to_hsv(Colour colour) {
  const auto [red, green, blue] = colour;
  const double most = std::max({red, green, blue});
  const double spread = most - std::min({red, green, blue});
  if (spread == 0) return {0, 0, most / 255};
  const double sixths = most == red     ? (green - blue) / spread
                        : most == green ? 2 + (blue - red) / spread
                                        : 4 + (red - green) / spread;
  return {60 * std::fmod(sixths + 6, 6), spread / most, most / 255};
}

double number_in(std::string_view field, double least = -1e30, double most = 1e30) {
  const std::optional<double> number = parse_number(field);
  if (!number || std::isnan(*number)) refuse(fmt::format("'{:.40}' is not a number", field));
  if (*number < least || *number > most) refuse(fmt::format("{} is not from {} to {}", *number, least, most));
  return *number;
}

/// One field or several. It is kept as HSV, in which a hue of 360 is not one of 0.
Hsv colour_in(Fields fields, bool is_hsv) {
  std::vector<std::string_view> parts(fields.begin(), fields.end());
  if (fields.size() == 1) {
    const std::string name = lower_case(fields[0]);
    const auto* own = std::ranges::find(gmt_names, name, [](const auto& entry) { return entry.first; });
    if (own != gmt_names.end()) return to_hsv(rgb(own->second));
    if (const std::optional<Colour> named = parse_colour(name)) return to_hsv(*named);
    is_hsv = name.find('/') == std::string::npos;
    parts = split_fields(fields[0], is_hsv ? '-' : '/');
    if (name.find_first_not_of("0123456789./-e") != std::string::npos || name == "-" || parts.size() == 2 ||
        parts.size() > 4)
      refuse(fmt::format("'{:.40}' is not a plain colour, such as 255/128/0, #ff8000 or orange", fields[0]));
  }
  if (parts.size() == 1) return {0, 0, number_in(parts[0], 0, 255) / 255};
  if (is_hsv) return {number_in(parts[0], 0, 360), number_in(parts[1], 0, 1), number_in(parts[2], 0, 1)};
  Imath::V3d shares;
  for (int i = 0; i < 3; ++i) {
    // Four are cyan, magenta, yellow and black, in percent.
    shares[i] = parts.size() == 3
                    ? number_in(parts[i], 0, 255) / 255
                    : std::max(1 - (number_in(parts[i], 0, 100) + number_in(parts[3], 0, 100)) / 100, 0.0);
  }
  return to_hsv(from_shares(shares));
}

/// What the comments say.
struct Header {
  bool is_hsv = false;
  Ramp::Hinge hinge = Ramp::Hinge::none;
  std::optional<Interval> range;
};

Header header_in(const std::vector<TextLine>& comments) {
  Header header;
  for (const TextLine& comment : comments) {
    std::string text(comment.text);
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    if (text.starts_with("COLOR_MODEL")) header.is_hsv = lower_case(text).find("hsv") != std::string::npos;
    if (text == "HARD_HINGE" || text == "HINGE=0") header.hinge = Ramp::Hinge::hard;
    if (text == "SOFT_HINGE") header.hinge = Ramp::Hinge::soft;
    if (!text.starts_with("RANGE=")) continue;
    const auto ends = split_fields(std::string_view(text).substr(text.find('=') + 1), '/');
    if (ends.size() == 2) header.range = {number_in(ends[0]), number_in(ends[1])};
    if (!header.range || header.range->low >= header.range->high)
      refuse(fmt::format("line {}: RANGE takes low/high", comment.number));
  }
  return header;
}

void add_category(Ramp& ramp, Fields fields, bool is_hsv) {
  const double key = number_in(fields[0]);
  if (key != std::floor(key) || std::abs(key) > 1e9 || std::ranges::count(ramp.places, key) > 0)
    refuse("a value with one colour is a category, so it must be whole and listed once");
  ramp.places.push_back(key);
  ramp.colours.push_back(from_hsv(colour_in(fields.subspan(1), is_hsv)));
}

void add_slice(Ramp& ramp, Fields fields, bool is_hsv) {
  const std::size_t half = fields.size() / 2;
  double low = number_in(fields[0]);
  const double high = number_in(fields[half]);
  if (high < low) refuse("a slice must run from its lower value to its higher");
  if (!ramp.places.empty()) {
    const double last = ramp.places.back();
    if (std::abs(low - last) > widest_gap * (high - ramp.places.front()) || high < last)
      refuse(fmt::format("this slice starts at {}, and the one before ends at {}", low, last));
    low = last;
  }
  const Hsv from = colour_in(fields.subspan(1, half - 1), is_hsv);
  const Hsv to = colour_in(fields.subspan(half + 1), is_hsv);
  const int steps = is_hsv ? steps_round_hue : 1;
  for (int step = 0; step <= steps; ++step) {
    const double share = 1.0 * step / steps;
    ramp.places.push_back(std::lerp(low, high, share));
    ramp.colours.push_back(from_hsv(from + (to - from) * share));
  }
}

void add_line(Ramp& ramp, std::string_view line, bool is_hsv) {
  const std::size_t label = std::min(line.find(';'), line.size());
  std::string data(line.substr(0, std::min(label, line.find(" # "))));
  std::vector<std::string_view> fields = split_fields(data, ' ');
  // GMT takes commas between fields too.
  if (fields.size() == 1 || data.find(", ") != std::string::npos) {
    std::ranges::replace(data, ',', ' ');
    fields = split_fields(data, ' ');
  }
  const auto is_one_of = [](std::string_view field, std::string_view letters) {
    return field.size() == 1 && letters.find(field[0]) != std::string_view::npos;
  };
  if (fields.size() > 1 && is_one_of(fields[0], "BFN")) {
    // Where there is no value the ground shows, so N goes unused.
    if (fields[0] == "N" || fields[1] == "-") return;
    if (fields.size() == 3 || fields.size() > 5) refuse("B and F take one colour");
    (fields[0] == "B" ? ramp.below : ramp.above) = from_hsv(colour_in(Fields(fields).subspan(1), is_hsv));
    return;
  }
  if (!fields.empty() && is_one_of(fields.back(), "LUB"))
    fields.pop_back();  // Which ends GMT is to annotate.
  const std::size_t count = fields.size();
  if (ramp.places.empty()) ramp.is_categorical = count == 2;
  if (ramp.is_categorical ? count != 2 : count != 4 && count != 8 && count != 10)
    refuse("it takes slices, as in '0 white 100 255/0/0', or else categories, as in '1 green'");
  (ramp.is_categorical ? add_category : add_slice)(ramp, fields, is_hsv);
  const std::string_view words = line.substr(std::min(line.find_first_not_of("; \t", label), line.size()));
  ramp.labels.emplace_back(words.substr(0, words.find_last_not_of(" \t") + 1));
}

Ramp parsed(const std::string& text) {
  std::vector<TextLine> comments;
  const std::vector<TextLine> lines = content_lines(text, comments);
  const Header header = header_in(comments);
  Ramp ramp;
  for (const TextLine& line : lines) {
    try {
      add_line(ramp, line.text, header.is_hsv);
    } catch (const Error& error) {
      refuse(fmt::format("line {}: {}", line.number, error.what()));
    }
  }
  if (ramp.places.empty() || (!ramp.is_categorical && ramp.places.front() == ramp.places.back()))
    refuse("it has no slices of colour");
  if (std::ranges::all_of(ramp.labels, &std::string::empty)) ramp.labels.clear();
  if (ramp.is_categorical) return ramp;
  const Interval listed{ramp.places.front(), ramp.places.back()};
  if (listed.low < 0 && listed.high > 0) ramp.hinge = header.hinge;
  if (!header.range) return ramp;
  const auto [low, high] = *header.range;
  if (low >= 0 || high <= 0) ramp.hinge = Ramp::Hinge::none;
  for (double& place : ramp.places) {
    place = ramp.hinge == Ramp::Hinge::none
                ? std::lerp(low, high, (place - listed.low) / (listed.high - listed.low))
            : place < 0 ? place / listed.low * low
                        : place / listed.high * high;
  }
  return ramp;
}

}  // namespace

Ramp read_cpt(const std::filesystem::path& file) {
  Ramp ramp = reading(file, [&] { return parsed(read_text(file, most_bytes)); });
  ramp.file = file;
  return ramp;
}

}  // namespace scarp
