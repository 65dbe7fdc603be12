// A matrix of numbers, with whatever titles and labels its program put around it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/heights/text_heights.hpp"

namespace scarp {
namespace {

struct Row {
  TextLine line;
  std::vector<float> values;  ///< NaN for a word.
  int numbers = 0;
  int words = 0;
  int near_numbers = 0;  ///< Words such as 1,204.5 and 12m.
  int leading_blanks = 0;
  int filled_width = 0;  ///< Up to the last field that is not empty.
  int first_word = -1;

  int width() const { return static_cast<int>(values.size()); }
  bool is_blank() const { return filled_width == 0; }

  /// Meant as heights, so it must be refused and not skipped as a title or a footnote.
  bool is_misspelt() const { return near_numbers > 1 && near_numbers + 1 >= words; }
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Dates and times, which titles hold, do not count.
bool opens_as_number(std::string_view word) {
  word.remove_prefix(word.starts_with('-') ? 1 : 0);
  return !word.empty() && is_digit(word.front()) && word.find_first_of(":/-") == std::string_view::npos;
}

/// Judged on the early line with the most digits, which is sure to be data.
char find_separator(const std::vector<TextLine>& lines) {
  const auto early = std::span(lines).first(std::min<std::size_t>(lines.size(), 50));
  const auto weight = [](const TextLine& line) {
    const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    const auto digits = std::ranges::count_if(line.text, is_digit);
    return std::pair(digits > std::ranges::count_if(line.text, is_letter), digits);
  };
  const std::string_view line = std::ranges::max(early, {}, weight).text;
  const auto numbers_by = [&](char separator) {
    const auto fields = split_fields(line, separator);
    const auto is_number = [](std::string_view field) { return !field.empty() && parse_number(field); };
    return fields.size() < 2 ? 0 : std::ranges::count_if(fields, is_number);
  };
  for (const char separator : {';', '|', '\t'}) {
    if (numbers_by(separator) > 0) return separator;
  }
  // In "1,5 2,5" the commas are decimal.
  return numbers_by(' ') > 1 && line.find(", ") == std::string_view::npos ? ' ' : ',';
}

Row parse_row(const TextLine& line, char separator) {
  Row row{line};
  for (const std::string_view field : split_fields(line.text, separator)) {
    const auto number = parse_number(field);
    if (!number && row.words++ == 0) row.first_word = row.width();
    if (!number && opens_as_number(field)) ++row.near_numbers;
    row.values.push_back(to_sample(number.value_or(NAN)));
    if (field.empty() && row.is_blank()) ++row.leading_blanks;
    if (field.empty()) continue;
    row.filled_width = row.width();
    if (number) ++row.numbers;
  }
  return row;
}

/// The common difference of evenly spaced, distinct values.
std::optional<float> spacing(std::span<const float> values) {
  if (values.size() < 2) return std::nullopt;
  const float step = values[1] - values[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (!(std::abs(values[i] - values[i - 1] - step) < 0.01f * std::abs(step))) return std::nullopt;
  }
  return step;
}

bool counts(std::span<const float> values) {
  return spacing(values) == 1.0f && (values[0] == 0 || values[0] == 1);
}

[[noreturn]] void refuse_unclear(const Row& row, std::string_view what) {
  refuse(fmt::format("line {}: {} may be labels or heights. Set labels to top, left, both or none.",
                     row.line.number, what));
}

/// The rows that hold numbers, and the row of names above them if there is one.
struct Table {
  std::optional<Row> names;
  std::vector<Row> rows;
  int left = 0;   ///< Empty columns are left out on either side.
  int right = 0;  ///< One past the last.

  std::span<const float> across(const Row& row) const {
    return std::span(row.values).subspan(left, right - left);
  }
};

Table find_table(std::vector<Row> rows) {
  const auto is_data = [](const Row& row) {
    return (row.numbers > 0 && row.numbers >= row.words) || row.is_misspelt();
  };
  while (!rows.empty() && rows.back().numbers == 0 && !rows.back().is_misspelt()) rows.pop_back();
  if (rows.empty()) refuse("it holds no numbers");
  // A title may hold a number too, but it is narrower than the data.
  const auto first = std::ranges::find_if(rows, [&](const Row& row) {
    return is_data(row) && (row.words == 0 || row.filled_width >= rows.back().filled_width);
  });
  if (first == rows.end()) {
    refuse(
        fmt::format("no row is all numbers; the last is line {}: '{:.60}'. Remove any units, and marks "
                    "between thousands.",
                    rows.back().line.number, rows.back().line.text));
  }
  Table table;
  if (first != rows.begin() && std::prev(first)->filled_width > 1) table.names = *std::prev(first);
  table.rows.assign(std::make_move_iterator(first), std::make_move_iterator(rows.end()));
  table.left = std::ranges::min_element(table.rows, {}, &Row::leading_blanks)->leading_blanks;
  table.right = std::ranges::max_element(table.rows, {}, &Row::filled_width)->filled_width;
  for (const Row& row : table.rows) {
    if (row.is_blank()) {
      refuse(fmt::format("line {} is an empty row among the heights. Delete it, or write NaN for holes.",
                         row.line.number));
    }
    if (row.width() < table.right) {
      const Row& widest = *std::ranges::max_element(table.rows, {}, &Row::filled_width);
      refuse(fmt::format("line {} has {} values, but line {} has {}", row.line.number, row.width(),
                         widest.line.number, table.right));
    }
  }
  // An empty last column is a margin, unless it has a name.
  const int narrowest = std::ranges::min_element(table.rows, {}, &Row::width)->width();
  if (table.names) table.right = std::max(table.right, std::min(table.names->filled_width, narrowest));
  return table;
}

/// Spreadsheets and pandas put them in the last row and column, where they would pass for a cliff.
void refuse_totals(const Table& table, char separator) {
  const auto check = [](const Row& row, std::string_view label) {
    const std::string word = lower_case(label);
    for (const std::string_view total : {"total", "totals", "grand total", "sum", "mean", "average", "all"}) {
      if (word == total) {
        refuse(fmt::format("line {}: the numbers labelled '{}' are not heights. Delete them.",
                           row.line.number, label));
      }
    }
  };
  const Row& last = table.rows.back();
  if (last.words > 0) check(last, split_fields(last.line.text, separator)[last.first_word]);
  if (table.names)
    check(*table.names, split_fields(table.names->line.text, separator)[table.names->filled_width - 1]);
}

void refuse_point_list(const Table& table, char separator) {
  if (table.right - table.left != 3) return;
  const auto names = split_fields(table.names ? table.names->line.text : "", separator);
  const bool names_axes = !names.empty() && (names[0] == "x" || names[0] == "X");
  if (names_axes || table.rows.size() > 30) {
    refuse(
        "its three columns look like a list of x, y, z points, not a matrix. Grid them first, as with "
        "gdal_translate or gdal_grid. If it is a matrix, set labels to none.");
  }
}

Labels guess_labels(const Table& table) {
  const Row& top = table.rows.front();
  std::vector<float> column;
  for (const Row& row : table.rows) column.push_back(table.across(row).front());
  const auto opens_with_word = [&](const Row& row) { return row.first_word == table.left; };

  if (table.names) {
    // R and pandas leave the corner empty, or leave it out.
    const bool has_no_corner =
        table.names->leading_blanks > table.left || table.names->width() + 1 == top.width();
    if (has_no_corner || std::ranges::all_of(table.rows, opens_with_word)) return Labels::left;
    if (counts(column) && column.size() > 2) refuse_unclear(top, "the first column counts up, so it");
    return Labels::none;
  }
  const auto heads = table.across(top);
  const auto rest = std::span(table.rows).subspan(1);
  const bool named_rows = !rest.empty() && std::ranges::all_of(rest, opens_with_word);
  if (std::isnan(heads.front()) && spacing(heads.subspan(1))) {
    const auto sides = std::span(column).subspan(1);
    if ((counts(heads.subspan(1)) && counts(sides)) || (named_rows && !opens_with_word(top)))
      return Labels::both;
    if (spacing(sides) || named_rows)
      refuse_unclear(top, "the first row and column are evenly spaced, so they");
  }
  if (named_rows && opens_with_word(top)) return Labels::left;
  // pandas heads unnamed columns 0, 1, 2…, and so does a ramp; but a ramp goes on as one.
  if (heads.size() > 2 && heads[0] == 0 && counts(heads) && !rest.empty() &&
      !spacing(table.across(rest[0]))) {
    refuse_unclear(top, "the first row counts up from 0, so it");
  }
  return Labels::none;
}

}  // namespace

Grid<float> parse_matrix(const std::vector<TextLine>& lines, std::optional<Labels> labels) {
  if (lines.empty()) refuse("it holds no numbers");
  const char separator = find_separator(lines);
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const TextLine& line : lines) rows.push_back(parse_row(line, separator));
  Table table = find_table(std::move(rows));

  refuse_totals(table, separator);
  if (!labels) refuse_point_list(table, separator);
  const Labels sides = labels ? *labels : guess_labels(table);
  if (sides == Labels::left || sides == Labels::both) ++table.left;
  if ((sides == Labels::top || sides == Labels::both) && !table.names) table.rows.erase(table.rows.begin());
  const Size size{table.right - table.left, static_cast<int>(table.rows.size())};
  if (size.width < 2 || size.height < 2) {
    refuse(fmt::format("it holds {}×{} numbers, and a matrix of heights is at least 2×2", size.width,
                       size.height));
  }
  require_room(size, sizeof(float));

  Grid<float> samples(size);
  DecimalMarks marks;
  for (int y = 0; y < size.height; ++y) {
    const Row& row = table.rows[y];
    const auto fields = split_fields(row.line.text, separator);
    for (int x = table.left; x < table.right; ++x) {
      if (std::isnan(row.values[x]) && !parse_number(fields[x])) {
        const bool may_be_labels = y == 0 && row.numbers == 0 && table.rows.back().numbers > 0;
        refuse(fmt::format("line {}, column {}: {}{}", row.line.number, x + 1, not_a_number(fields[x]),
                           may_be_labels ? ". If that row is labels, set labels to top or both." : ""));
      }
      marks.see(fields[x], row.line.number);
    }
    std::ranges::copy(table.across(row), samples.row(y).begin());
  }
  marks.refuse_if_ambiguous();
  return samples;
}

}  // namespace scarp
