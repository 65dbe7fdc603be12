#include "scarp/reports/pages/tables.hpp"

#include <fmt/core.h>

#include "scarp/reports/escape.hpp"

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

std::string to_latex(const Table& table) {
  const RowFormat format{escape_latex, "    ", " & ", " \\\\\n"};
  return fmt::format(R"(% Needs \usepackage{{booktabs}}.
\begin{{table}}
  \centering
  \caption{{{}}}
  \begin{{tabular}}{{{}}}
    \toprule
{}    \midrule
{}    \bottomrule
  \end{{tabular}}
\end{{table}}
)",
                     escape_latex(table.caption), alignments(table, "l", "r"), format.head(table),
                     format.body(table));
}

}  // namespace scarp
