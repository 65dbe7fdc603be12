#include "scarp/core/geo/units.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <regex>

namespace scarp {
namespace {

struct LengthUnit {
  double metres;
  const char* symbol;
  const char* name;
  const char* spellings;  ///< A pattern over lower-case words with single spaces between.
};

// The survey foot comes before the foot, whose spellings open some of its own.
constexpr LengthUnit length_units[] = {
    {1, "m", "metre", "m|met(er|re|ro)s?|mtrs?|masl|mamsl|gpm"},
    {1200.0 / 3937, "ft", "US survey foot",
     "(u ?s ?(survey ?)?|survey ?)(ft|foot|feet)|(ft|foot|feet) ?(u ?s( ?survey)?|survey)|sft"},
    {0.3048, "ft", "foot", "(int(l|ernational)? ?)?(ft|foot|feet)( ?int(l|ernational)?)?"},
    {1000, "km", "kilometre", "km|kilomet(er|re)s?"},
    {0.1, "dm", "decimetre", "dm|decimet(er|re)s?"},
    {0.01, "cm", "centimetre", "cm|centimet(er|re)s?"},
    {0.001, "mm", "millimetre", "mm|millimet(er|re)s?"},
    {1e-6, "µm", "micrometre", "um|µm|μm|microns?|micromet(er|re)s?"},
    {1e-9, "nm", "nanometre", "nm|nanomet(er|re)s?"},
    {0.0254, "in", "inch", "in|inch(es)?"},
    {0.9144, "yd", "yard", "yd|yards?"},
    {1.8288, "fathom", "fathom", "fath|fathoms?"},
};

const LengthUnit* unit_of(double metres) {
  const auto* found = std::ranges::find_if(
      length_units, [=](const LengthUnit& unit) { return std::abs(metres / unit.metres - 1) < 1e-7; });
  return found == std::end(length_units) ? nullptr : found;
}

/// In lower case, with one space for each run of punctuation. A slash stays, since "m/s" is no length.
std::string plain_words(std::string_view text) {
  std::string words;
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0 || letter == '/' || letter > 127) {
      words += static_cast<char>(std::tolower(letter));
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

}  // namespace

std::optional<double> metres_in(std::string_view unit) {
  constexpr std::size_t longest_name = 80;
  const std::string words = plain_words(unit.substr(0, longest_name));
  // What may follow the unit names its datum: "m a.s.l.", "feet (NAVD88)".
  const std::string datum =
      "( (a ?m? ?s ?l|msl|above|below|relative|navd|ngvd|egm|wgs|ahd|aod|nap|nhn|ü).*)?";
  for (const LengthUnit& known : length_units) {
    if (std::regex_match(words, std::regex(std::string("(") + known.spellings + ")" + datum)))
      return known.metres;
  }
  return std::nullopt;
}

std::string length_symbol(double metres) { return unit_of(metres) ? unit_of(metres)->symbol : ""; }

std::string length_name(double metres) { return unit_of(metres) ? unit_of(metres)->name : ""; }

std::string height_unit(const Terrain& terrain) {
  return terrain.cell_size ? length_symbol(terrain.metres_per_unit) : "";
}

}  // namespace scarp
