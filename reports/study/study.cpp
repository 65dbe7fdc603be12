#include "scarp/reports/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/study/figure_grid.hpp"
#include "scarp/reports/study/file_names.hpp"
#include "scarp/reports/study/markup.hpp"

namespace scarp {
namespace {

constexpr std::size_t max_sections_refused = 10;

/// Opens a scene file that a study names.
using SceneLoader = std::function<Value(const Value& name)>;

Markup markup_of(const Value& study) {
  return has_plain_text(study) ? Markup::none : Markup::code_and_formulas;
}

/// Reads the text at `key`, which is empty if it is not there. A refusal gives the key's line.
template <class Text>
Text read_text(Text (*read)(std::string_view, Markup), const Value& table, const char* key, Markup markup) {
  const Value* text = table.find(key);
  if (!text) return {};
  const std::string words = decode_or_refuse(key, *text, takes::text());
  try {
    return read(words, markup);
  } catch (const Error& error) {
    refuse(text->origin.prefix() + error.what());
  }
}

/// The scene's tables among a section's or a figure's keys.
Value scene_part(const Value& entry) {
  Value::Table tables = *entry.as<Value::Table>();
  std::erase_if(tables,
                [](const auto& table) { return std::ranges::count(scene_table_names(), table.key) == 0; });
  Value part = std::move(tables);
  part.origin = entry.origin;
  return part;
}

/// Titles each listed figure that has a scene file and no title by that file, less its extension.
void title_by_scene_files(std::vector<Variant>& listed) {
  const auto scene_file = [](const Variant& variant) {
    const Value* name = variant.own.find("scene");
    return name ? std::optional(
                      normal_path(decode_or_refuse("scene", *name, takes::path())).replace_extension())
                : std::nullopt;
  };
  std::set<std::filesystem::path> files;
  for (const Variant& variant : listed) {
    if (const auto file = scene_file(variant)) files.insert(*file);
  }
  const auto labels = distinct_endings(files);
  for (Variant& variant : listed) {
    const auto file = scene_file(variant);
    if (file && variant.figure.title.empty()) variant.figure.title = labels.at(*file);
  }
}

class StudyReader {
 public:
  StudyReader(const Value& study, Value defaults, SceneLoader load_scene)
      : naming_(has_short_file_names(study) ? Naming::version_1 : Naming::steady),
        markup_(markup_of(study)),
        defaults_(std::move(defaults)),
        load_scene_(std::move(load_scene)) {
    take_version(defaults_, study);
  }

  Section read(const Value& table) {
    ++sections_;
    SectionKeys keys;
    parameters_of(keys).read(table, "section", scene_table_names());
    const std::string where = table.origin.prefix();
    if (sections_ == 1 && keys.level > 1) refuse(where + "the first section must have level = 1");

    Section section{.title = keys.title.value_or(""),
                    .level = keys.level,
                    .paragraphs = read_text(read_paragraphs, table, "text", markup_),
                    .source = keys.source.value_or("")};
    const bool has_scene = keys.scene || keys.vary || keys.figures || scene_part(table) != Value();
    if (keys.lesson) {
      section.lesson = keys.lesson->lesson;
      section.lesson_parameters = keys.lesson->parameters;
      if (has_scene) {
        refuse(where +
               "a section with a lesson takes no scene keys, vary or figures; give the lesson its "
               "parameters, as in lesson = { name = \"cell\", hurst = 0.7 }");
      }
      if (!lessons_.insert(lesson_folder(section)).second)
        refuse(where + "an earlier section has this lesson, with the same parameters");
    } else if (has_scene) {
      section.content.emplace_back(read_grid(table, keys));
    }
    if (section.title.empty()) section.title = fmt::format("Section {}", sections_);
    section.name = names_.take(keys.name.value_or(name_from(section.title, naming_)), section.title);
    if (keys.name && section.name != *keys.name) {
      refuse(fmt::format("{}the name '{}' is taken; choose another", where, *keys.name));
    }
    return section;
  }

  std::vector<std::string> notes() const { return idle_.notes(); }

 private:
  Value scene_of(Value inherited, const Value& table, const EntryKeys& keys) const {
    if (keys.scene) {
      // A scene file is of its own version, so that it looks the same in a study as out of one.
      const Value file = load_scene_(*keys.scene);
      lay_over(inherited, file);
      take_version(inherited, file);
    }
    lay_over(inherited, scene_part(table));
    return inherited;
  }

  /// The section's figures before `vary`.
  std::vector<Variant> read_listed(const Value& table, const SectionKeys& keys) const {
    const Value common = scene_of(defaults_, table, keys);
    if (!keys.figures) return {{.figure = {.alt = keys.alt.value_or(""), .source = common}}};
    std::vector<Variant> listed;
    for (const Value& entry : *keys.figures) {
      FigureKeys own;
      parameters_of(own).read(entry, "figure", scene_table_names());
      Value own_keys;
      if (own.scene) own_keys.set("scene", *own.scene);
      own_keys.merge(scene_part(entry));
      if (own.picture && (own_keys != Value() || keys.vary))
        refuse(entry.origin.prefix() +
               "a figure that is a picture takes no scene keys, and its section no vary");
      if (own.picture && !own.title) own.title = own.picture->stem().string();
      listed.push_back({.figure = {.title = own.title.value_or(""),
                                   .caption = own.text.value_or(""),
                                   .alt = own.alt.value_or(keys.alt.value_or("")),
                                   .source = scene_of(common, entry, own),
                                   .rich_caption = read_text(read_caption, entry, "text", markup_),
                                   .span = own.span},
                        .has_own_caption = own.text.has_value(),
                        .own_words = own.name ? own.name : own.title,
                        .own = std::move(own_keys)});
      if (own.picture) listed.back().figure.source = ImportedPicture{normal_path(*own.picture)};
    }
    title_by_scene_files(listed);
    return listed;
  }

  void count_figures(const Value& table, const SectionKeys& keys) {
    std::size_t count = keys.figures ? keys.figures->size() : 1;
    for (const VariedKey& axis : keys.vary.value_or(std::vector<VariedKey>())) count *= axis.values.size();
    if (figures_ + count > max_study_figures) {
      refuse(fmt::format("{}this section brings the study to {} figures; the limit is {}",
                         table.origin.prefix(), figures_ + count, max_study_figures));
    }
    figures_ += count;
  }

  FigureGrid read_grid(const Value& table, const SectionKeys& keys) {
    count_figures(table, keys);
    FigureGrid grid = grid_of(read_listed(table, keys), keys, table, naming_, idle_);
    grid.rich_caption = read_text(read_caption, table, "caption", markup_);
    return grid;
  }

  Naming naming_;
  Markup markup_;
  Value defaults_;
  SceneLoader load_scene_;
  Names names_{{"contents", "index", "readme"}};  // Pages that scarp or a docs tool has a use for.
  std::set<std::string> lessons_;
  IdleTally idle_;
  std::size_t figures_ = 0;
  int sections_ = 0;
};

StudyKeys read_study_keys(const Value& document) {
  check_format_version(document);
  for (const std::string& name : scene_table_names()) {
    if (const Value* stray = document.find(name)) {
      refuse(fmt::format("{}in a study, '{}' belongs in a [[section]], or in [defaults] to apply to all",
                         stray->origin.prefix(), name));
    }
  }
  StudyKeys keys;
  parameters_of(keys).read(document, "", {"version"});
  if (keys.defaults) Parameters().read(*keys.defaults, "defaults", scene_table_names());
  return keys;
}

Study read_study(const Value& document, const SceneLoader& load_scene) {
  const StudyKeys keys = read_study_keys(document);
  if (!keys.sections) refuse(document.origin.prefix() + "a study needs at least one [[section]]");

  Study study{keys.title.empty() ? StudyKeys().title : keys.title,
              read_text(read_paragraphs, document, "text", markup_of(document))};
  study.shares_data = keys.share_data;
  study.animates_markdown = keys.animate_markdown;
  StudyReader reader(document, keys.defaults.value_or(Value()), load_scene);
  std::set<std::string> seen;  // A fault in [defaults] is met in every section.
  std::string problems;
  for (const Value& table : *keys.sections) {
    try {
      study.sections.push_back(reader.read(table));
    } catch (const Error& error) {
      const std::string message = error.what();
      if (!seen.insert(message).second) continue;
      problems += "\n" + (message.starts_with(table.origin.source) ? "" : table.origin.prefix()) + message;
      if (seen.size() == max_sections_refused) break;
    }
  }
  if (!problems.empty()) refuse(problems.substr(1));
  study.notes = reader.notes();
  return study;
}

}  // namespace

Study study_of(const Value& document) {
  std::vector<std::filesystem::path> files;
  Study study = read_study(document, [&](const Value& name) {
    return load_toml(files.emplace_back(decode_or_refuse("scene", name, takes::path())));
  });
  study.files = std::move(files);
  return study;
}

Study load_study(const std::filesystem::path& file) {
  Study study = study_of(load_toml(file));
  study.files.insert(study.files.begin(), file);
  return study;
}

Study built_in_study() {
  const auto load = [](const Value& name) {
    const std::string& file = *name.as<std::string>();
    return parse_toml(embedded_text(file), {.source = file});
  };
  return read_study(load("gallery.toml"), load);
}

std::vector<Figure*> figures_of(Study& study) {
  std::vector<Figure*> figures;
  for (Section& section : study.sections) {
    for (FigureGrid* grid : grids_of(section.content)) {
      for (Figure& figure : grid->figures) figures.push_back(&figure);
    }
  }
  return figures;
}

}  // namespace scarp
