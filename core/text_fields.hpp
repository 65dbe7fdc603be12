// Lines, fields and numbers as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scarp {

struct TextLine {
  int number = 0;  ///< From 1.
  std::string_view text;
};

/// The lines that are neither blank nor a # comment, under any system's line ending. A quoted field may run
/// over several. The comments are added to `comments`, without their mark.
std::vector<TextLine> content_lines(std::string_view text, std::vector<TextLine>& comments);

/// Takes the first line off `text`, with its ending. The line runs on through a field in quotes that is no
/// longer than `longest_field`. Any of `separators` ends a field.
std::string_view take_line(std::string_view& text, std::string_view separators,
                           std::size_t longest_field = std::string_view::npos);

/// Fields without their quotes and padding. A quote inside a field, such as an inch mark, is text. A
/// `separator` of ' ' stands for any run of blanks.
std::vector<std::string_view> split_fields(std::string_view line, char separator);

std::string lower_case(std::string_view field);

/// NaN for an empty field and for the usual names of a missing value; empty if it is not a number.
/// The decimal mark is a point or a comma.
std::optional<double> parse_number(std::string_view field);

/// The same for degrees, which may have minutes, seconds and one of two `hemispheres`, the positive first:
/// "NS".
std::optional<double> parse_degrees(std::string_view field, std::string_view hemispheres);

/// Whether it is a number but for marks between thousands, as 1 234,5 is.
bool is_grouped_number(std::string_view field);

/// Why `parse_number` does not take a field, for a message.
std::string not_a_number(std::string_view field);

/// Notices a file whose commas or points may group thousands.
class DecimalMarks {
 public:
  /// Takes a field that `parse_number` accepts.
  void see(std::string_view field, int line);

  void refuse_if_ambiguous() const;

 private:
  TextLine first_comma_;
  TextLine first_point_;
  TextLine first_hundreds_;  ///< A whole number of three digits.
  bool comma_is_decimal_ = false;
  bool point_is_decimal_ = false;
};

}  // namespace scarp
