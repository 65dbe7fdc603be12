#include "scarp/core/text_fields.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// In any language: #N/A, #DIV/0!, #NV, #ЗНАЧ!, a cell too narrow for its number, and LibreOffice's Err:502.
bool is_spreadsheet_error(std::string_view field) {
  const auto is_error_letter = [](unsigned char letter) {
    return std::islower(letter) == 0 && letter != ' ';
  };
  if (field.starts_with("Err:") || (field.starts_with('#') && (field.ends_with('!') || field.ends_with('?'))))
    return true;
  return field.size() > 2 && field[0] == '#' && std::isdigit(static_cast<unsigned char>(field[1])) == 0 &&
         field[1] != '-' && std::ranges::all_of(field, is_error_letter);
}

/// A line that opens with an error is a row, if numbers or more errors follow it.
bool is_comment(std::string_view content) {
  if (!content.starts_with('#')) return false;
  const std::size_t end = content.find_first_of(",;| \t");
  if (end == std::string_view::npos || !is_spreadsheet_error(content.substr(0, end))) return true;
  const auto fields = split_fields(content, content[end]);
  return fields.size() < 2 || !parse_number(fields[1]);
}

/// The length of the field in quotes that opens `text`; 0 if its quote does not close at a field's end.
std::size_t quoted_length(std::string_view text, std::string_view separators) {
  std::size_t close = text.find('"', 1);
  while (close != std::string_view::npos && text.substr(close + 1).starts_with('"'))
    close = text.find('"', close + 2);
  if (close == std::string_view::npos) return 0;
  for (const char next : text.substr(close + 1)) {
    if (next == '\n' || next == '\r' || separators.find(next) != std::string_view::npos) break;
    if (!is_blank(next)) return 0;
  }
  return close + 1;
}

/// Whether only padding stands between `at` and the start of its field.
bool opens_field(std::string_view line, std::size_t at, std::string_view separators) {
  for (; at > 0 && separators.find(line[at - 1]) == std::string_view::npos; --at) {
    if (!is_blank(line[at - 1])) return false;
  }
  return true;
}

bool names_a_hole(std::string_view field) {
  if (is_spreadsheet_error(field)) return true;
  constexpr std::string_view names[] = {"", "na", "n/a", "null", "none", "--"};
  return std::ranges::any_of(names, [&](std::string_view name) {
    return name.size() == field.size() &&
           (name.empty() || strncasecmp(name.data(), field.data(), name.size()) == 0);
  });
}

std::optional<double> plain_number(std::string_view field) {
  double number = 0;
  const char* end = field.data() + field.size();
  const auto [stop, error] = std::from_chars(field.data(), end, number);
  return stop == end && error == std::errc() ? std::optional(number) : std::nullopt;
}

/// Whether the mark at `place` stands as one between thousands would, as in 1,234.
bool could_group(std::string_view field, std::size_t place) {
  const std::size_t start = field.find_first_of("0123456789");
  return place > start && place - start <= 3 && field[start] != '0' && field.size() - place == 4;
}

}  // namespace

std::string_view take_line(std::string_view& text, std::string_view separators, std::size_t longest_field) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\n' && text[at] != '\r') {
    const bool is_quote = text[at] == '"' && text[0] != '#' && opens_field(text, at, separators);
    at += is_quote ? std::max<std::size_t>(1, quoted_length(text.substr(at, longest_field), separators)) : 1;
  }
  const std::string_view line = text.substr(0, at);
  text.remove_prefix(at);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::vector<TextLine> content_lines(std::string_view text, std::vector<TextLine>& comments) {
  constexpr std::size_t longest_label = 500;
  std::vector<TextLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text, ",;| \t", longest_label);
    if (const std::string_view content = trimmed(line); is_comment(content)) {
      comments.push_back({number, content.substr(1)});
    } else if (line.find_first_not_of(' ') != std::string_view::npos) {
      lines.push_back({number, line});
    }
    number += static_cast<int>(std::ranges::count(line, '\n'));
  }
  return lines;
}

std::vector<std::string_view> split_fields(std::string_view line, char separator) {
  std::vector<std::string_view> fields;
  std::size_t start = 0;
  const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"' && opens_field(line, i, separators))
        i += std::max<std::size_t>(1, quoted_length(line.substr(i), separators)) - 1;
      if (!(separator == ' ' ? is_blank(line[i]) : line[i] == separator)) continue;
    }
    std::string_view field = trimmed(line.substr(start, i - start));
    start = i + 1;
    if (separator == ' ' && field.empty()) continue;
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
      field = trimmed(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
  }
  return fields;
}

std::string lower_case(std::string_view field) {
  std::string word(field);
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return word;
}

std::optional<double> parse_number(std::string_view field) {
  if (const auto number = plain_number(field)) return number;
  if (names_a_hole(field)) return NAN;
  constexpr std::string_view minus_sign = "−";
  std::string plain(field);
  if (plain.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  std::ranges::replace(plain, ',', '.');
  return plain_number(plain);
}

std::optional<double> parse_degrees(std::string_view field, std::string_view hemispheres) {
  if (const auto number = parse_number(field)) return number;
  std::string text = lower_case(field);
  // In 45d01m12s the last letter is no hemisphere.
  if (const std::size_t minutes = text.find('m'); minutes != std::string::npos) {
    const std::size_t seconds = text.find('s', minutes);
    if (seconds != std::string::npos && text.find_first_of("0123456789", minutes) < seconds)
      text[seconds] = ' ';
  }
  for (const std::string_view mark :
       {"deg", "d", "m", ":", "°", "º", "˚", "'", "′", "’", "´", "\"", "″", "”", "\u00a0"}) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
      text.replace(at, mark.size(), " ");
  }
  std::string_view rest = trimmed(text);
  if (rest.empty()) return std::nullopt;
  const std::string letters = lower_case(hemispheres);
  std::size_t side = letters.find(rest.front());
  if (side != std::string::npos) {
    rest.remove_prefix(1);
  } else if (side = letters.find(rest.back()); side != std::string::npos) {
    rest.remove_suffix(1);
  }
  const std::vector<std::string_view> parts = split_fields(rest, ' ');
  if (parts.empty() || parts.size() > 3) return std::nullopt;
  bool is_negative = side == 1;
  double degrees = 0;
  double unit = 1;
  for (const std::string_view& part : parts) {
    const double number = parse_number(part).value_or(NAN);
    if (!std::isfinite(number) || (unit < 1 && (std::signbit(number) || number > 60)) ||
        (&part != &parts.back() && number != std::floor(number)))
      return std::nullopt;
    is_negative = is_negative || std::signbit(number);
    degrees += std::abs(number) * unit;
    unit /= 60;
  }
  return is_negative ? -degrees : degrees;
}

bool is_grouped_number(std::string_view field) {
  std::string digits(field);
  // With the no-break and thin spaces and the apostrophe that French and Swiss spreadsheets write.
  for (const std::string_view mark : {".", ",", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
    for (std::size_t at = digits.find(mark); at != std::string::npos; at = digits.find(mark, at))
      digits.erase(at, mark.size());
  }
  return plain_number(digits).has_value();
}

std::string not_a_number(std::string_view field) {
  return fmt::format("'{:.40}' is not a number{}", field,
                     is_grouped_number(field) ? "; save it with no mark between thousands" : "");
}

void DecimalMarks::see(std::string_view field, int line) {
  if (const std::size_t point = field.find('.'); point != std::string_view::npos) {
    if (first_point_.number == 0) first_point_ = {line, field};
    point_is_decimal_ = point_is_decimal_ || !could_group(field, point) || point > 2;
  }
  if (const std::size_t comma = field.find(','); comma != std::string_view::npos) {
    if (first_comma_.number == 0) first_comma_ = {line, field};
    comma_is_decimal_ = comma_is_decimal_ || !could_group(field, comma);
  }
  if (first_hundreds_.number == 0 && field.size() == 3 &&
      field.find_first_not_of("0123456789") == std::string_view::npos) {
    first_hundreds_ = {line, field};
  }
}

void DecimalMarks::refuse_if_ambiguous() const {
  // Three decimals everywhere are common. Beside whole hundreds, 1.203 is more likely the next height up.
  if (first_point_.number != 0 && !point_is_decimal_ && first_hundreds_.number != 0) {
    refuse(
        fmt::format("line {}: the point in '{}' may mark thousands, since line {} has '{}'. Save it with no "
                    "mark between thousands, or with decimals on every number.",
                    first_point_.number, first_point_.text, first_hundreds_.number, first_hundreds_.text));
  }
  if (first_comma_.number == 0) return;
  if (first_point_.number != 0) {
    refuse(fmt::format(
        "line {} has '{:.40}' and line {} has '{:.40}'. Use one decimal mark, and no mark between "
        "thousands.",
        first_comma_.number, first_comma_.text, first_point_.number, first_point_.text));
  }
  if (!comma_is_decimal_) {
    refuse(
        fmt::format("line {}: the comma in '{}' may mark decimals or thousands. Save it with decimal points, "
                    "and no mark between thousands.",
                    first_comma_.number, first_comma_.text));
  }
}

}  // namespace scarp
