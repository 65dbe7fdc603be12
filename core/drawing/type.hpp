// Shaping and measuring text, in any script. Safe on any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

/// Valid UTF-8 with no control characters.
std::string plain_line(std::string_view text);

double text_width(std::string_view words, const TextStyle& style);
/// The upright box around one line whose baseline is anchored at `at`.
PageBox text_box(Point at, std::string_view words, const TextStyle& style);
/// Breaks at new lines, and wherever else the script allows. A word may be wider than `width`.
std::vector<std::string> wrapped(std::string_view words, const TextStyle& style, double width);

/// Refuses a font that is not installed. `key` names the setting that asked for it.
void require_font(const std::string& font, std::string_view key);
/// Calls `require_font` for a sketch's own text, and refuses a character that no installed font has.
void require_letters(const Sketch& sketch, std::string_view font_key);

/// "−20", with a true minus sign, and only the digits that multiples of `step` need.
std::string number_label(double value, double step);
/// "0.01", "1000" or "10⁶".
std::string power_label(int exponent);
/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_below(double limit);
/// The next of 1, 2, 5, 10… after `round`, which is itself such a number.
double next_round(double round);
/// The round numbers from `round_below(finest)` up to `coarsest`.
std::vector<double> round_steps(double finest, double coarsest);
/// The multiples of `step` from `low` to `high`.
std::vector<double> multiples(double step, double low, double high);

struct Tick {
  double value = 0;
  std::string label;
};

/// At most eight round values from `low` to `high`.
std::vector<Tick> linear_ticks(double low, double high);
/// The same for a logarithmic axis, as "0.5" or "2×10⁻⁶".
std::vector<Tick> logarithmic_ticks(double low, double high);

}  // namespace scarp
