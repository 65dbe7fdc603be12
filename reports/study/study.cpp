#include "scarp/reports/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "scarp/core/parallel.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/study/file_names.hpp"
#include "scarp/reports/study/idle_tally.hpp"
#include "scarp/reports/study/markup.hpp"
#include "scarp/reports/study/naming.hpp"
#include "scarp/reports/study/study_keys.hpp"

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

/// Puts an author's own labels in place of those made from the settings.
void reword(std::vector<std::string>& labels, const std::vector<std::string>& own, std::size_t needed,
            const Value& section, const char* key) {
  const std::string at = section.find(key)->origin.prefix();
  if (needed == 0)
    refuse(at + key +
           " needs figures that vary in two ways, or listed ones that fill each row of `columns`; otherwise "
           "give each a title");
  if (own.size() != needed)
    refuse(fmt::format("{}{} has {} label{}, and needs {}", at, key, own.size(), own.size() == 1 ? "" : "s",
                       needed));
  labels = own;
}

int usual_columns(std::size_t figures) {
  if (figures == 4) return 2;
  if (figures <= 3) return static_cast<int>(figures);
  return figures % 3 != 0 && figures % 4 == 0 ? 4 : 3;
}

/// The fewest columns that leave no gap, or else those of the widest figure.
void fit_columns_to_spans(FigureGrid& grid, int widest) {
  const int cells = std::transform_reduce(grid.figures.begin(), grid.figures.end(), 0, std::plus(),
                                          std::mem_fn(&Figure::span));
  for (grid.columns = widest; grid.columns <= 2 * widest; ++grid.columns) {
    if ((positions_in(grid).back().row + 1) * grid.columns == cells) return;
  }
  grid.columns = widest;
}

/// None unless every figure has one.
std::vector<std::string> titles_of(const std::vector<Variant>& listed) {
  std::vector<std::string> titles;
  for (const Variant& variant : listed) {
    if (variant.figure.title.empty()) return {};
    titles.push_back(variant.figure.title);
  }
  return titles;
}

std::vector<Variant> varied(const std::vector<Variant>& variants, const VariedKey& axis) {
  std::vector<Variant> product;
  for (const Variant& variant : variants) {
    for (const Value& value : axis.values) {
      product.push_back(variant);
      Value layer;
      layer.set(axis.key, value);
      product.back().varied.merge(layer);
    }
  }
  return product;
}

/// Sets the settings of `vary` last. A key such as "terrain.filters.1.strength" needs what it runs through.
void apply_varied(Variant& variant, const std::vector<VariedKey>& axes) {
  Value& settings = std::get<Value>(variant.figure.source);
  Value layer = variant.varied;
  for (const VariedKey& axis : axes) {
    const auto& key = axis.key;
    for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
      const Value* outer = settings.find(key.substr(0, dot));
      const Value* value = variant.varied.find(key);
      if (!value || !outer || !outer->as<Value::Array>()) continue;
      settings.set(key, *value);
      layer.erase(key.substr(0, dot));
      break;
    }
  }
  lay_over(settings, layer);
}

/// Refuses with the first variant's fault, whichever thread met one first.
void resolve(std::vector<Variant>& variants, const std::vector<VariedKey>& axes) {
  std::vector<std::exception_ptr> faults(variants.size());
  parallel_for(static_cast<int>(variants.size()), [&](int i) {
    try {
      apply_varied(variants[i], axes);
      CheckedScene checked = check_scene(std::get<Value>(variants[i].figure.source));
      variants[i].resolved = std::move(checked.resolved);
      variants[i].idle_keys = std::move(checked.idle_keys);
    } catch (const Error&) {
      faults[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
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

  void count_figures(const Value& table, const SectionKeys& keys, const std::vector<VariedKey>& axes) {
    std::size_t count = keys.figures ? keys.figures->size() : 1;
    for (const VariedKey& axis : axes) count *= axis.values.size();
    if (figures_ + count > max_study_figures) {
      refuse(fmt::format("{}this section brings the study to {} figures; the limit is {}",
                         table.origin.prefix(), figures_ + count, max_study_figures));
    }
    figures_ += count;
  }

  FigureGrid read_grid(const Value& table, const SectionKeys& keys) {
    const std::vector<VariedKey> axes = keys.vary.value_or(std::vector<VariedKey>());
    const std::size_t dimensions = axes.size() + (keys.figures ? 1 : 0);
    const std::string where = table.origin.prefix();
    if (dimensions > 2) refuse(where + "beside listed figures, vary takes one key");
    if (dimensions == 2 && keys.columns) refuse(where + "vary already sets the columns; remove `columns`");
    count_figures(table, keys, axes);

    std::vector<Variant> variants = read_listed(table, keys);
    FigureGrid grid{.layout = keys.layout,
                    .rich_caption = read_text(read_caption, table, "caption", markup_)};
    std::size_t rows = 0;
    std::size_t columns = 0;
    const auto is_plain = [](const Variant& variant) { return variant.figure.span == 1; };
    if (keys.figures && keys.columns && variants.size() % *keys.columns == 0 &&
        std::ranges::all_of(variants, is_plain)) {
      columns = *keys.columns;
      rows = variants.size() / columns;
    } else if (dimensions == 2) {
      columns = axes.back().values.size();
      rows = keys.figures ? variants.size() : axes.front().values.size();
      grid.column_labels = labels_of(axes.back());
      grid.row_labels = keys.figures ? titles_of(variants) : labels_of(axes.front());
    }
    if (keys.row_labels) reword(grid.row_labels, *keys.row_labels, rows, table, "row-labels");
    if (keys.column_labels) reword(grid.column_labels, *keys.column_labels, columns, table, "column-labels");
    for (const VariedKey& axis : axes) variants = varied(variants, axis);
    const auto is_scene = [](const Variant& variant) {
      return std::holds_alternative<Value>(variant.figure.source);
    };
    std::vector<Variant> scenes;
    std::ranges::copy_if(variants, std::back_inserter(scenes), is_scene);
    resolve(scenes, axes);
    for (const Variant& scene : scenes) idle_.add(std::get<Value>(scene.figure.source), scene.idle_keys);
    write_captions(scenes);
    grid.caption = keys.caption.value_or(scenes.empty() ? "" : describe_grid(scenes, axes, dimensions == 2));
    for (auto next = scenes.begin(); Variant & variant : variants) {
      if (is_scene(variant)) variant = std::move(*next++);
    }
    name_figures(variants, naming_);

    if (grid.caption.empty()) grid.caption = keys.title.value_or("");
    grid.columns = dimensions == 2 ? static_cast<int>(grid.column_labels.size())
                                   : keys.columns.value_or(usual_columns(variants.size()));
    // Not by the number of figures: adding one must not resize, and so render, the others.
    const bool stands_out = dimensions == 0 || keys.layout == Layout::showcase;
    grid.detail = keys.detail.value_or(stands_out ? Detail::full : Detail::medium);
    for (Variant& variant : variants) grid.figures.push_back(std::move(variant.figure));
    if (const int widest = std::ranges::max_element(grid.figures, {}, &Figure::span)->span; widest > 1) {
      if (dimensions == 2 || keys.layout == Layout::showcase)
        refuse(where + "a figure's span is for a plain grid, with no vary or showcase");
      if (!keys.columns) fit_columns_to_spans(grid, widest);
      if (widest > grid.columns)
        refuse(fmt::format("{}a figure has span = {}, and the section has columns = {}", where, widest,
                           grid.columns));
    }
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
