// A matrix of numbers, with whatever titles and labels its program put around it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/text_raster.hpp"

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
    if (numbers_by(separator) > 0 ||
        std::ranges::count_if(split_fields(line, separator), is_grouped_number) > 1)
      return separator;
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
  std::vector<Row> skipped;  ///< Those above and below, with the names.
  int left = 0;              ///< Empty columns are left out on either side.
  int right = 0;             ///< One past the last.

  std::span<const float> across(const Row& row) const {
    return std::span(row.values).subspan(left, right - left);
  }
};

Table find_table(std::vector<Row> rows) {
  const auto is_data = [](const Row& row) {
    return (row.numbers > 0 && row.numbers >= row.words) || row.is_misspelt();
  };
  Table table;
  while (!rows.empty() && rows.back().numbers == 0 && !rows.back().is_misspelt()) {
    table.skipped.push_back(std::move(rows.back()));
    rows.pop_back();
  }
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
  table.skipped.insert(table.skipped.end(), rows.begin(), first);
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

/// The columns of x, y and z, if the table is a list of points.
std::optional<std::array<int, 3>> point_columns(const Table& table, char separator, TextShape shape) {
  constexpr std::size_t longest_narrow_matrix = 30;
  std::vector<std::string_view> names;
  const auto column_named = [&](std::initializer_list<std::string_view> words) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
      return std::ranges::count(words, lower_case(name.substr(0, name.find_first_of(" _(")))) > 0;
    });
    return static_cast<int>(found - names.begin());
  };
  const auto x_column = [&] { return column_named({"x", "lon", "long", "longitude", "east", "easting"}); };
  // A row of units may stand between the names and the numbers.
  for (const Row& row : table.skipped) {
    if (x_column() == std::ssize(names) && row.filled_width > 2)
      names = split_fields(row.line.text, separator);
  }
  const int x = x_column();
  const int y = column_named({"y", "lat", "latitude", "north", "northing"});
  const int columns = table.right - table.left;
  // A fourth column may number the rows, as pandas and R do.
  if (std::max(x, y) < std::min<int>(table.right, static_cast<int>(names.size())) &&
      (columns == 3 || columns == 4)) {
    const int shift = std::ssize(names) + 1 == table.rows.front().width() ? 1 : 0;
    int z = column_named({"z", "height", "elevation", "elev", "altitude"}) + shift;
    if (z >= table.right) z = table.right - 1;
    if (z != x + shift && z != y + shift) return std::array{x + shift, y + shift, z};
  }
  if (shape == TextShape::points && columns != 3)
    refuse(fmt::format(
        "it has {} columns, and a list of points has x, y and z. If it is a matrix, set labels to none.",
        columns));
  const bool opens_with_x = x == 0 && !names.empty();
  if (columns != 3 ||
      (shape == TextShape::any && !opens_with_x && table.rows.size() <= longest_narrow_matrix))
    return std::nullopt;
  return std::array{table.left, table.left + 1, table.left + 2};
}

double number_in(const Row& row, const std::vector<std::string_view>& fields, int column,
                 std::string_view advice = "") {
  const auto number = parse_number(fields[column]);
  if (!number)
    refuse(fmt::format("line {}, column {}: {}{}", row.line.number, column + 1, not_a_number(fields[column]),
                       advice));
  return *number;
}

TextHeights read_points(const Table& table, char separator, std::array<int, 3> columns) {
  std::vector<ListedPoint> points;
  DecimalMarks marks;
  for (const Row& row : table.rows) {
    const auto fields = split_fields(row.line.text, separator);
    const auto number = [&](int axis) { return number_in(row, fields, columns.at(axis)); };
    points.push_back({number(0), number(1), to_sample(number(2)), row.line.number});
    marks.see(fields[columns[2]], row.line.number);
  }
  marks.refuse_if_ambiguous();
  return grid_points(points);
}

/// The words and numbers of a line, however they are parted.
std::vector<std::string> tokens_of(std::string_view line, char separator) {
  std::string spaced(line);
  std::ranges::replace_if(
      spaced, [=](char letter) { return letter == separator || letter == '=' || letter == '"'; }, ' ');
  const auto fields = split_fields(spaced, ' ');
  return {fields.begin(), fields.end()};
}

bool holds_a_number(const std::vector<std::string>& tokens) {
  return std::ranges::any_of(tokens, [](const std::string& token) {
    return std::isfinite(parse_number(token.substr(token.find(':') + 1)).value_or(NAN));
  });
}

/// Such as "3 ncols" or "NODATA = -9999". Without it the heights would lose their place or their holes.
bool is_header_line(const TextLine& line, char separator) {
  const std::vector<std::string> tokens = tokens_of(line.text, separator);
  return holds_a_number(tokens) && std::ranges::any_of(tokens, [](const std::string& token) {
           return is_grid_key(token.substr(0, token.find(':')));
         });
}

/// Of each line that was left out and may be heights or say something of them.
std::vector<std::string> notes_on_skipped(const Table& table, char separator) {
  constexpr std::size_t most_notes = 5;
  const int width = table.right - table.left;
  std::vector<std::string> notes;
  int unlisted = 0;
  for (const Row& row : table.skipped) {
    const auto fields = split_fields(row.line.text, separator);
    const bool is_uniform = row.width() >= width && std::ranges::count(fields, fields.back()) >= width;
    if (!is_uniform && row.numbers == 0 && !holds_a_number(tokens_of(row.line.text, separator))) continue;
    if (notes.size() == most_notes) {
      ++unlisted;
      continue;
    }
    notes.push_back(fmt::format("line {}, '{:.40}', was not read as heights.{}", row.line.number,
                                row.line.text,
                                row.width() >= width ? " For a row of holes, write NaN." : ""));
  }
  if (unlisted > 0) notes.push_back(fmt::format("nor were {} more such lines.", unlisted));
  return notes;
}

Labels guess_labels(const Table& table) {
  const Row& top = table.rows.front();
  std::vector<float> column;
  for (const Row& row : table.rows) column.push_back(table.across(row).front());
  const auto opens_with_word = [&](const Row& row) {
    return row.first_word == table.left && !(row.is_misspelt() && row.words == row.near_numbers);
  };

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

TextHeights parse_matrix(const std::vector<TextLine>& lines, const std::vector<TextLine>& comments,
                         std::optional<Labels> labels, TextShape shape) {
  if (lines.empty()) refuse("it holds no numbers");
  const char separator = find_separator(lines);
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const TextLine& line : lines) {
    stop_if_asked();
    rows.push_back(parse_row(line, separator));
  }
  Table table = find_table(std::move(rows));
  for (const Row& row : table.skipped) {
    if (labels || !is_header_line(row.line, separator)) continue;
    refuse(
        fmt::format("line {}, '{:.40}', looks like part of a grid's header. An ESRI grid opens with ncols, "
                    "and has each key "
                    "before its value. To skip the line, set labels to none.",
                    row.line.number, row.line.text));
  }
  std::optional<TextLine> marked_row;  // A comment that would be a row, if its # were part of a label.
  for (const TextLine& comment : comments) {
    Row row = parse_row(comment, separator);
    if (row.filled_width == table.right && row.numbers >= table.right - 1 && !comment.text.starts_with(' '))
      marked_row = marked_row.value_or(comment);
    if (row.numbers >= std::max(row.words, 1) || is_header_line(comment, separator))
      table.skipped.push_back(std::move(row));
  }

  refuse_totals(table, separator);
  if (const auto columns = labels ? std::nullopt : point_columns(table, separator, shape)) {
    TextHeights grid = read_points(table, separator, *columns);
    grid.notes = notes_on_skipped(table, separator);
    return grid;
  }
  const Labels sides = labels ? *labels : guess_labels(table);
  // Row labels take the top row with them.
  if (table.names && sides != Labels::none)
    std::erase_if(table.skipped, [&](const Row& row) {
      return row.line.number == table.names->line.number && (labels || row.leading_blanks > 0);
    });
  if (sides == Labels::left || sides == Labels::both) {
    if (marked_row) {
      refuse(fmt::format(
          "line {} may be a comment, or a row whose label opens with #. Quote the label, or delete "
          "the line.",
          marked_row->number));
    }
    ++table.left;
  }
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
      const bool may_be_labels = y == 0 && row.numbers == 0 && table.rows.back().numbers > 0;
      if (std::isnan(row.values[x]))
        number_in(row, fields, x, may_be_labels ? ". If that row is labels, set labels to top or both." : "");
      marks.see(fields[x], row.line.number);
    }
    std::ranges::copy(table.across(row), samples.row(y).begin());
  }
  marks.refuse_if_ambiguous();
  return {.samples = std::move(samples), .notes = notes_on_skipped(table, separator)};
}

}  // namespace scarp
