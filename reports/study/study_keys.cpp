#include "scarp/reports/study/study_keys.hpp"

#include <algorithm>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/study.hpp"

namespace scarp {
namespace {

constexpr int max_columns = 12;

/// Keeps the value itself, with its origin, if it holds a `T`.
template <class T>
Codec<Value> holding(const std::string& description) {
  return {{description},
          [](const Value& value) { return value.as<T>() ? std::optional(value) : std::nullopt; },
          [](const Value& value) { return value; }};
}

Codec<Value::Array> tables_headed(const std::string& header) {
  return takes::list(holding<Value::Table>(""), 1, INT_MAX,
                     {"one or more tables, each headed [[" + header + "]]"});
}

Codec<std::string> file_stem() {
  return takes::only({"up to 60 lower-case letters, digits and single hyphens"}, takes::text(),
                     [](const std::string& text) { return !text.empty() && slug(text) == text; });
}

Codec<std::vector<std::string>> texts() {
  return takes::list(takes::text(), 0, INT_MAX, {"a list of texts"});
}

Codec<LessonChoice> lesson_choice() {
  std::vector<std::string> names;
  for (const Lesson& lesson : lessons()) names.emplace_back(lesson.name);
  const Codec<int> index = takes::name_index(names);
  return {{.text = index.allowed.text + "; or a table of that `name` and its parameters", .names = names},
          [index](const Value& value) -> std::optional<LessonChoice> {
            const bool is_table = value.as<Value::Table>() != nullptr;
            const Value* name = is_table ? value.find("name") : &value;
            if (!name) return std::nullopt;
            const Lesson& lesson = lessons()[decode_or_refuse("lesson", *name, index)];
            return LessonChoice{&lesson, lesson.resolved(is_table ? value : Value())};
          },
          [](const LessonChoice& choice) { return choice.parameters; }};
}

void declare_picture(Parameters& p, EntryKeys& keys) {
  p.add("scene", keys.scene, holding<std::string>("a file's path"),
        "A scene file to start from; scene keys given beside it are laid on top.");
  p.add("alt", keys.alt, takes::text(), "Alt text. If unset, it is made from the scene.");
}

}  // namespace

void StudyKeys::declare(Parameters& p) {
  p.add("title", title, takes::text(), "The gallery's title.");
  p.add("text", text, takes::text(),
        "Its introduction, which may hold code and formulas. An empty line starts a paragraph.");
  p.add("share-data", share_data, takes::on_off(),
        "Publish a copy of each file that a figure reads, so that a reader can remake the figure.");
  p.add("animate-markdown", animate_markdown, takes::on_off(),
        "In the Markdown pages, show a figure that moves as a looping WebP, and not as its last frame.");
  p.add("defaults", defaults, holding<Value::Table>("a table of a scene's tables"),
        "Scene keys that every figure starts from.");
  p.add("section", sections, tables_headed("section"), "The sections, in order.");
}

void SectionKeys::declare(Parameters& p) {
  p.add("title", title, takes::text(), "The heading.");
  p.add("text", text, takes::text(), "Text above the figures, written as the introduction is.");
  p.add("source", source, takes::text(), "A citation, shown under the text.");
  p.add("caption", caption, takes::text(), "Follows the figure's number. If unset, it says what is varied.");
  p.add("name", name, file_stem(), "Names its link, page and folder. If unset, it is made from the title.");
  p.add("level", level, takes::whole(1, 2), "2 makes it a part of the section before.");
  declare_picture(p, *this);
  p.add("vary", vary, axes_codec(),
        "One figure for each combination. Of two keys, the first gives the rows. In place of a list of "
        "algorithms, \"all\" stands for every one that needs no file.");
  p.add("figure", figures, tables_headed("section.figure"),
        "Figures listed one by one. With a `vary` of one key, they are the rows.");
  p.add("lesson", lesson, lesson_choice(), "Computed figures and tables, in place of a scene.");
  p.add("columns", columns, takes::whole(1, max_columns),
        "Figures in a row, where they vary in one way. If unset, it follows their number.");
  p.add("row-labels", row_labels, texts(),
        "Your own words for each row, where figures vary in two ways, or are listed with `columns`.");
  p.add("column-labels", column_labels, texts(), "The same for each column.");
  p.add("detail", detail, takes::choice<Detail>({"full", "medium", "small"}),
        "The share of the quality's sizes and samples. If unset, full for a lone scene or a "
        "showcase, else medium.");
  p.add("layout", layout, takes::choice<Layout>({"grid", "showcase"}),
        "A showcase sets its first figure across the page.");
}

void FigureKeys::declare(Parameters& p) {
  p.add("title", title, takes::text(), "Opens the caption. If unset, it names what differs.");
  p.add("text", text, takes::text(), "The rest of the caption. If unset, it lists parameters.");
  p.add("name", name, file_stem(), "Names its files. If unset, it is made from the title.");
  declare_picture(p, *this);
  p.add("span", span, takes::whole(1, max_columns), "How many columns it takes.");
  p.add("picture", picture,
        takes::only({"an .svg, .pdf or .png file"}, takes::path(),
                    [](const std::filesystem::path& file) {
                      return is_vector_name(file) || extension_of(file) == ".png";
                    }),
        "A plot or a picture made elsewhere, in place of a scene.");
}

const std::vector<std::string>& scene_table_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found = {"terrain", "animate"};
    for (const SceneTable& table : describe_scene(read_scene(stand_in_terrain({})))) {
      found.push_back(table.name);
    }
    return found;
  }();
  return names;
}

std::vector<SceneTable> describe_study() {
  StudyKeys study;
  SectionKeys section;
  FigureKeys figure;
  std::vector<SceneTable> tables = {{"study", parameters_of(study).describe()},
                                    {"section", parameters_of(section).describe()},
                                    {"section.figure", parameters_of(figure).describe()}};
  for (const Lesson& lesson : lessons()) {
    if (!lesson.parameters().empty())
      tables.push_back({"lesson " + std::string(lesson.name), lesson.parameters()});
  }
  return tables;
}

}  // namespace scarp
