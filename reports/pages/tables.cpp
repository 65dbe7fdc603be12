#include "scarp/reports/pages/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/reports/escape.hpp"
#include "scarp/reports/pages/latex_fit.hpp"

namespace scarp {
namespace {

struct RowFormat {
  std::string (*escape)(std::string_view);
  std::string_view open;
  std::string_view between;
  std::string_view close;

  std::string line(const std::vector<std::string>& cells) const {
    std::string out(open);
    for (const std::string& cell : cells) {
      if (&cell != &cells.front()) out += between;
      out += escape(cell);
    }
    return out.append(close);
  }

  std::string head(const Table& table) const {
    std::vector<std::string> headings;
    headings.reserve(table.columns.size());
    for (const Column& column : table.columns) headings.push_back(column.heading);
    return line(headings);
  }

  std::string body(const Table& table) const {
    std::string out;
    for (const auto& row : table.rows) out += line(row);
    return out;
  }
};

std::string alignments(const Table& table, std::string_view left, std::string_view right) {
  std::string out;
  for (const Column& column : table.columns) out += column.align == Align::left ? left : right;
  return out;
}

}  // namespace

std::string to_csv(const Table& table) {
  const RowFormat format{escape_csv, "", ",", "\n"};
  return format.head(table) + format.body(table);
}

std::string to_markdown(const Table& table) {
  const RowFormat format{escape_markdown, "| ", " | ", " |\n"};
  return format.head(table) + alignments(table, "| :-- ", "| --: ") + "|\n" + format.body(table);
}

std::string to_linked_markdown(const Table& table) {
  Table linked = table;
  for (auto& row : linked.rows) std::ranges::transform(row, row.begin(), escape_markdown);
  for (const CellLink& link : table.links) {
    std::string& cell = linked.rows.at(link.row).at(link.column);
    cell = fmt::format("[{0}{1}{0}]({2}.svg)", link.emphasis == Emphasis::warning ? "__" : "", cell,
                       escape_url(link.figure));
  }
  const RowFormat escaped{[](std::string_view cell) { return std::string(cell); }, "| ", " | ", " |\n"};
  return to_markdown({.columns = table.columns}) + escaped.body(linked);
}

std::string to_aligned_text(const Table& table) {
  std::vector<std::vector<std::string>> rows(1);
  for (const Column& column : table.columns) rows.front().push_back(column.heading);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());

  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& row : rows) {
    for (std::size_t n = 0; n < row.size(); ++n) widths[n] = std::max(widths[n], row[n].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t n = 0; n < row.size(); ++n) {
      text += n == 0 ? "" : "  ";
      text += table.columns[n].align == Align::left ? fmt::format("{:<{}}", row[n], widths[n])
                                                    : fmt::format("{:>{}}", row[n], widths[n]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + "\n" + table.caption + "\n";
}

std::string to_latex(const Table& table) {
  // Words up to these lengths fit a line of the caption, and of a first column that wraps.
  constexpr std::size_t longest_in_caption = 28;
  constexpr std::size_t longest_in_cell = 16;
  const RowFormat format{escape_latex, "    ", " & ", " \\\\\n"};
  const LatexFit fit = fit_to_page(table);
  std::string columns = alignments(table, "l", "r");
  std::string body;
  if (fit.first_column.empty()) {
    body = format.body(table);
  } else {
    columns.replace(0, 1, fit.first_column);
    const RowFormat wrapped{
        [](std::string_view cell) { return escape_latex_breaking(cell, longest_in_cell); },
        R"(    \raggedright\hangindent=1em )", " & ", " \\tabularnewline\n"};
    body = wrapped.body(table);
  }
  return fmt::format(R"(% Needs \usepackage{{booktabs}}. In two columns, it spans both.
\begin{{table*}}
  \centering\sloppy
  \caption{{{}}}
  \smallskip
{}  \begin{{tabular}}{{{}}}
    \toprule
{}    \midrule
{}    \bottomrule
  \end{{tabular}}
\end{{table*}}
)",
                     escape_latex_breaking(table.caption, longest_in_caption), fit.settings, columns,
                     format.head(table), body);
}

}  // namespace scarp
