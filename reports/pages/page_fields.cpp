// Mustache looks a missing field up in the enclosing tables, so each table here has all its fields.
#include "scarp/reports/pages/page_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "scarp/core/provenance.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/pages/picture_files.hpp"
#include "scarp/reports/pages/rich_text.hpp"
#include "scarp/reports/pages/tables.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp {
namespace {

using Fields = Value::Table;

constexpr int page_width = 1200;  // As in gallery.css, like the next.
constexpr int phone_width = 720;

Value texts(const std::vector<std::string>& list) { return Value::Array(list.begin(), list.end()); }

Value paragraph_fields(const std::vector<RichText>& paragraphs) {
  Value::Array fields;
  for (const RichText& paragraph : paragraphs) fields.push_back(rich_text_fields(paragraph));
  return fields;
}

/// How many figures share the row of figure `index` in a showcase: one, then two, then threes and twos
/// that leave no gap.
int showcase_row(std::size_t index, std::size_t count) {
  if (index == 0 || count == 2) return 1;
  const std::size_t in_pairs[] = {0, 4, 2};
  return index <= in_pairs[(count - 1) % 3] ? 2 : 3;
}

std::string srcset(const Picture& picture) {
  std::string list;
  for (const Thumbnail& copy : thumbnails(picture.file, picture.size)) {
    list += fmt::format("{}{} {}w", list.empty() ? "" : ", ", copy.file, copy.size.width);
  }
  return list;
}

/// A command as the lines of an indented code block, which nothing in it can close.
std::string indented(const std::string& command) {
  std::string lines = "    ";
  for (const char letter : command)
    lines += letter == '\n' || letter == '\r' ? "\n    " : std::string(1, letter);
  return lines;
}

/// Keeps each number on one line with its margin.
std::string unbroken(std::string text) {
  constexpr std::string_view spaced = " ± ";
  for (auto at = text.find(spaced); at != std::string::npos; at = text.find(spaced, at)) {
    text.replace(at, spaced.size(), "\u00a0±\u00a0");
  }
  return text;
}

/// A grid with labelled rows or columns keeps its layout on any screen.
bool is_matrix(const FigureGrid& grid) {
  return grid.layout == Layout::grid && !(grid.row_labels.empty() && grid.column_labels.empty());
}

bool has_spans(const FigureGrid& grid) {
  return std::ranges::any_of(grid.figures, [](const Figure& figure) { return figure.span > 1; });
}

/// Drawings have words in them, so on a phone each takes the whole width.
bool pairs_on_phone(const FigureGrid& grid) {
  const auto is_raster = [](const Figure& figure) {
    return std::get<Picture>(figure.source).format == PictureFormat::png;
  };
  return grid.layout == Layout::grid && !is_matrix(grid) && !has_spans(grid) && grid.columns > 2 &&
         std::ranges::any_of(grid.figures, is_raster);
}

/// The share of its cell's width at which a panel is no taller than most of its grid, as a globe among
/// blocks.
double width_share(const FigureGrid& grid, const Picture& picture) {
  const auto aspect = [](const Picture& one) {
    return one.size.height == 0 ? 0 : 1.0 * one.size.width / one.size.height;
  };
  std::vector<double> aspects;
  for (const Figure& figure : grid.figures) aspects.push_back(aspect(std::get<Picture>(figure.source)));
  std::ranges::sort(aspects);
  const double usual = aspects[(aspects.size() - 1) / 2];
  return grid.layout == Layout::grid && grid.columns > 1 && aspect(picture) > 0 && aspect(picture) < usual
             ? aspect(picture) / usual
             : 1;
}

std::size_t panel_count(const FigureGrid& grid) {
  return std::ranges::count(grid.figures, FigureRole::panel, &Figure::role);
}

/// A page offers the recipe for download, so its command is the one that works beside that.
const std::string& command_shown(const Picture& picture) {
  return picture.download_command.empty() ? picture.command : picture.download_command;
}

Value input_fields(const Picture& picture) {
  Value::Array inputs;
  for (const PictureInput& input : picture.inputs) {
    inputs.push_back(
        Fields{{"name", input.name}, {"copy", escape_url(input.copy)}, {"is_later", !inputs.empty()}});
  }
  return inputs;
}

int longest_label(const Picture& picture) {
  std::size_t letters = 0;
  for (const std::string& label : picture.frames) letters = std::max(letters, label.size());
  return static_cast<int>(letters);
}

Value frame_fields(const Picture& picture) {
  Value::Array frames;
  for (int frame = 0; frame < std::ssize(picture.frames); ++frame) {
    frames.push_back(
        Fields{{"label", picture.frames[frame]}, {"frame_file", frame_file(picture.file, frame)}});
  }
  return frames;
}

/// A slug has no two hyphens together, so this is no section's name.
std::string figure_id(std::string id) {
  id.erase(0, id.starts_with("figures/") ? id.find('/') + 1 : 0);
  for (std::size_t at = 0; (at = id.find('/')) != std::string::npos;) id.replace(at, 1, "--");
  if (id.find("--") == std::string::npos) id = "figure--" + id;
  return id;
}

Value figure_fields(const FigureGrid& grid, std::size_t index, bool is_first_on_page) {
  const Figure& figure = grid.figures[index];
  const auto& picture = std::get<Picture>(figure.source);
  const bool is_drawing = picture.format == PictureFormat::svg;
  const bool is_key = figure.role == FigureRole::key;
  const bool has_thumbnails = !is_drawing && !picture.file.empty();
  const int in_row =
      grid.layout == Layout::showcase ? showcase_row(index, grid.figures.size()) : grid.columns;
  const int in_row_on_phone = is_matrix(grid) ? in_row : pairs_on_phone(grid) ? 2 : 1;
  const double share = is_key || has_spans(grid) ? 1 : width_share(grid, picture);
  const std::string& alt = figure.alt.empty() ? figure.title : figure.alt;

  return Fields{{"id", figure_id(figure.name)},
                {"letter", panel_count(grid) > 1 && !is_key ? panel_letter(index) : ""},
                {"title", figure.title},
                {"caption", figure.caption.empty() ? Value(false)
                                                   : rich_text_fields(figure.rich_caption, figure.caption)},
                {"alt", alt},
                {"markdown_alt", escape_markdown_alt(alt)},
                {"is_key", is_key},
                {"failure", picture.failure},
                {"file", picture.file},
                {"has_shape", picture.size.height > 0},
                {"format", is_drawing ? "SVG" : "PNG"},
                {"is_drawing", is_drawing},
                {"is_wide", is_drawing && picture.size.width > phone_width},
                {"width", picture.size.width},
                {"height", picture.size.height},
                {"src", has_thumbnails ? thumbnails(picture.file, picture.size).back().file : picture.file},
                {"srcset", has_thumbnails ? srcset(picture) : ""},
                {"sizes", fmt::format("(max-width: {}px) {}vw, (max-width: {}px) {}vw, {}px", phone_width,
                                      100 / in_row_on_phone, page_width, 100 * figure.span / in_row,
                                      page_width * figure.span / in_row)},
                {"in_row", in_row},
                {"span", figure.span > 1 ? Value(figure.span) : Value(false)},
                {"narrowed", share < 1 ? fmt::format("{:.2f}%", 100 * share) : ""},
                {"is_first_on_page", is_first_on_page},
                {"recipe", picture.recipe},
                {"recipe_kind", picture.recipe_kind == RecipeKind::study ? "Study file" : "Scene file"},
                {"command", command_shown(picture)},
                {"has_inputs", !picture.inputs.empty()},
                {"has_copies", !picture.inputs.empty() && !picture.inputs.front().copy.empty()},
                {"inputs", input_fields(picture)},
                {"animation", picture.frames.empty() ? "" : animation_file(picture.file)},
                {"last_frame", static_cast<int>(picture.frames.size()) - 1},
                {"last_label", picture.frames.empty() ? "" : picture.frames.back()},
                {"label_letters", longest_label(picture)},
                {"frames", frame_fields(picture)}};
}

Value table_fields(const Table& table, int number) {
  Value::Array columns;
  for (const Column& column : table.columns) {
    columns.push_back(Fields{{"text", column.heading}, {"is_right", column.align == Align::right}});
  }
  Value::Array rows;
  for (const auto& row : table.rows) {
    Value::Array cells;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const CellLink* link = table.link_at(rows.size(), i);
      cells.push_back(Fields{{"text", row[i]},
                             {"is_right", table.columns.at(i).align == Align::right},
                             {"target", link ? figure_id(link->figure) : ""},
                             {"is_warning", link && link->emphasis == Emphasis::warning}});
    }
    rows.push_back(Fields{{"head", row.at(0)}, {"cells", cells}});
  }
  return Fields{{"number", number},   {"name", table.name}, {"caption", table.caption},
                {"columns", columns}, {"rows", rows},       {"markdown", to_linked_markdown(table)}};
}

/// Numbers the sections, figures and tables as it meets them.
class Outline {
 public:
  Value section(const Section& section) {
    chapter_ += section.level == 1 ? 1 : 0;
    part_ = section.level == 1 ? 0 : part_ + 1;
    Value::Array blocks;
    for (const Block& block : section.content) {
      blocks.push_back(std::visit([this](const auto& item) { return this->fields(item); }, block));
    }
    return Fields{{"name", section.name},
                  {"title", section.title},
                  {"number", part_ == 0 ? std::to_string(chapter_) : fmt::format("{}.{}", chapter_, part_)},
                  {"is_part", section.level == 2},
                  {"rank", section.level + 1},
                  {"inner_rank", section.level + 2},
                  {"inner_marks", std::string(std::max(section.level, 1) + 1, '#')},
                  {"paragraphs", paragraph_fields(section.paragraphs)},
                  {"source", section.source},
                  {"failure", section.failure},
                  {"is_awaited", section.lesson && section.content.empty() && section.failure.empty()},
                  {"blocks", blocks}};
  }

 private:
  static Fields fields(const Heading& heading) { return {{"heading", heading.text}}; }
  static Fields fields(const Paragraph& paragraph) { return {{"paragraph", unbroken(paragraph.text)}}; }
  static Fields fields(const DataFile& data) {
    return {{"download", Fields{{"file", data.name}, {"title", data.title}}}};
  }
  Fields fields(const Table& table) { return {{"table", table_fields(table, ++tables_)}}; }

  Fields fields(const FigureGrid& grid) {
    const bool is_showcase = grid.layout == Layout::showcase;
    const bool has_column_labels = !grid.column_labels.empty() && !is_showcase;
    const bool has_row_labels = !grid.row_labels.empty() && !is_showcase;
    // A Markdown table has no wide cells, so there such a grid is one column.
    const std::size_t columns = is_showcase || has_spans(grid) ? 1 : std::max(grid.columns, 1);
    ++grids_;
    Value::Array panels;
    Value::Array keys;
    std::string commands;
    bool has_recipes = false;
    for (std::size_t i = 0; i < grid.figures.size(); ++i) {
      const Figure& figure = grid.figures[i];
      (figure.role == FigureRole::key ? keys : panels)
          .push_back(figure_fields(grid, i, grids_ == 1 && i == 0));
      const auto& picture = std::get<Picture>(figure.source);
      has_recipes = has_recipes || !picture.recipe.empty();
      const std::string& command = command_shown(picture);
      if (!command.empty() && !commands.ends_with(indented(command) + "\n"))
        commands += indented(command) + "\n";
    }
    Value::Array rows;
    for (std::size_t first = 0; first < panels.size(); first += columns) {
      const auto figures = std::span(panels).subspan(first, std::min(columns, panels.size() - first));
      rows.push_back(Fields{{"label", has_row_labels ? grid.row_labels.at(first / columns) : ""},
                            {"gaps", Value::Array(columns - figures.size())},
                            {"figures", Value::Array(figures.begin(), figures.end())}});
    }
    return {{"grid", Fields{{"number", grids_},
                            {"caption", rich_text_fields(grid.rich_caption, grid.caption)},
                            {"columns", has_spans(grid) ? grid.columns : static_cast<int>(columns)},
                            {"column_labels", texts(has_column_labels ? grid.column_labels
                                                                      : std::vector<std::string>(columns))},
                            {"has_column_labels", has_column_labels},
                            {"has_row_labels", has_row_labels},
                            {"is_showcase", is_showcase},
                            {"is_matrix", is_matrix(grid)},
                            {"is_one_column", columns == 1 && !is_matrix(grid)},
                            {"pairs_on_phone", pairs_on_phone(grid)},
                            {"has_several", panel_count(grid) > 1},
                            {"has_recipes", has_recipes},
                            {"rows", rows},
                            {"keys", keys},
                            {"commands", commands}}}};
  }

  int chapter_ = 0;
  int part_ = 0;
  int grids_ = 0;
  int tables_ = 0;
};

bool is_showcase(const Section& section) {
  const auto* grid = section.content.empty() ? nullptr : std::get_if<FigureGrid>(&section.content.front());
  return grid && grid->layout == Layout::showcase;
}

}  // namespace

Value page_fields(const Study& study, const std::string& quality) {
  Outline outline;
  Value::Array chapters;
  const bool has_contents = study.sections.size() > 1;
  // The contents list waits until the showpieces have been seen.
  const bool opens_with_showcase = is_showcase(study.sections.front());
  for (auto section = study.sections.begin(); section != study.sections.end();) {
    Value chapter = Fields{{"page", section->name + ".md"},
                           {"page_title", section->level == 0 ? study.title : section->title},
                           {"is_opening", opens_with_showcase && chapters.empty()}};
    Value::Array sections;
    do {
      sections.push_back(outline.section(*section++));
    } while (section != study.sections.end() && section->level == 2);
    chapter.set("head", sections.front());
    chapter.set("parts", Value::Array(sections.begin() + 1, sections.end()));
    chapter.set("animates_markdown", study.animates_markdown);
    chapter.set("has_parts", sections.size() > 1);
    chapters.push_back(std::move(chapter));
  }
  return Fields{{"study_title", study.title},
                {"introduction", paragraph_fields(study.paragraphs)},
                {"has_contents", has_contents},
                {"opens_with_showcase", opens_with_showcase},
                {"chapters", chapters},
                {"scarp_version", std::string(version())},
                {"quality", quality}};
}

}  // namespace scarp
