#include "scarp/reports/build/study_build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/build/failures.hpp"
#include "scarp/reports/build/stored_content.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/pages/pages.hpp"
#include "scarp/reports/study/file_names.hpp"
#include "scarp/reports/study/naming.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr double lessons_figures = 0.25;  // About what they cost, beside the lessons that ask for them.

}  // namespace

StudyBuild::StudyBuild(Study study, const fs::path& folder, GalleryOptions options, FolderLock::Use use)
    : study_(std::move(study)),
      options_(std::move(options)),
      lock_(folder, use, options_.progress),
      store_(folder) {}

void StudyBuild::require_suitable_folder(SiteKind site) {
  const std::vector<std::string> recorded = store_.others({});
  SiteKind found = gallery_site;
  for (const SiteKind report : report_sites)
    found = std::ranges::count(recorded, report.record) > 0 ? report : found;
  if (!recorded.empty() && found.record != site.record) {
    refuse(fmt::format("{} holds {}, which this would remove; choose another folder",
                       store_.folder().string(), found.description));
  }
  std::set<fs::path> inputs(study_.files.begin(), study_.files.end());
  for (const Figure* figure : figures_of(study_)) {
    if (const auto* picture = std::get_if<ImportedPicture>(&figure->source)) inputs.insert(picture->file);
    if (const auto* scene = std::get_if<Value>(&figure->source)) {
      for (const NamedFile& named : named_files(*scene)) inputs.insert(named.file);
    }
  }
  store_.require_not_own(inputs);
}

void StudyBuild::keep_share(Shard shard) {
  int dealt = 0;
  const auto is_another_share = [&] { return !shard.takes(dealt++); };
  for (Section& section : study_.sections) {
    if (section.lesson && is_another_share()) section.lesson = nullptr;
  }
  for (Section& section : study_.sections) {
    for (FigureGrid* grid : grids_of(section.content)) {
      std::vector<Figure> all = std::exchange(grid->figures, {});
      for (Figure& figure : all) {
        if (!is_another_share()) grid->figures.push_back(std::move(figure));
      }
    }
  }
}

void StudyBuild::require_room_for_pages() const { pages_.require_room(); }

void StudyBuild::require_room_for_names(const std::vector<std::string>& prefixes) const {
  for (const std::string& prefix : prefixes) {
    for (const char* inner : {"", "figures"}) store_.require_own_names(inner, prefix);
  }
}

void StudyBuild::place_ready(const std::string& record, const ContentPlace& where) {
  wanted_.insert(record);
  store_.save(record, "made anew each time", place(study_.sections.front().content, where));
}

void StudyBuild::place_sections() {
  for (Section& section : study_.sections)
    place(section.content, {.pictures = "figures/" + section.name + "/"});
}

void StudyBuild::show_while_unfinished() { pages_.show_while_unfinished(); }

void StudyBuild::make_figures() {
  std::vector<Task> lessons = plan_lessons();
  std::vector<Task> tasks = plan_figures(true);
  const double later = lessons_figures * total_cost(lessons);
  const std::string title =
      lessons.empty() ? fmt::format("Rendering {} figure{}", tasks.size(), tasks.size() == 1 ? "" : "s")
                      : "Making figures and lessons";
  std::ranges::move(lessons, std::back_inserter(tasks));
  if (tasks.empty()) return;
  pages_.write_unfinished();
  if (pages_.shows_unfinished() && options_.when_openable)
    options_.when_openable(store_.folder() / index_page);
  const double first = total_cost(tasks) / (total_cost(tasks) + later);
  run_tasks(title, tasks, part_of(options_.progress, 0, first));
  if (later > 0) run_tasks(title, plan_figures(true), part_of(options_.progress, first, 1));
}

void StudyBuild::write_pages() {
  pages_.write();
  store_.keep_only(wanted_);
}

std::vector<std::string> StudyBuild::check() {
  plan_lessons();
  plan_figures(false);
  std::vector<std::string> lines = result_.failures;
  for (const std::string& name : outdated_) lines.push_back(name + " is missing or out of date");
  // Until all that is made, neither the pages nor the lessons' figures are known.
  if (!lines.empty()) return lines;
  if (!pages_.are_current()) lines.emplace_back("the pages are missing or out of date");
  for (const std::string& name : store_.others(wanted_)) lines.push_back(name + " is no longer in the study");
  return lines;
}

GalleryResult StudyBuild::result() {
  std::ranges::sort(result_.failures);
  std::ranges::sort(result_.notes);
  return result_;
}

std::string StudyBuild::quality_name() const {
  return to_display_text(quality_codec().encode(options_.quality));
}

std::string StudyBuild::record_failure(const std::string& name, const std::string& cause) {
  result_.failures.push_back(name + ": " + cause);
  wanted_.erase(name);
  return without_local_paths(cause);
}

void StudyBuild::record_note(const std::string& name, const std::string& warning) {
  const std::lock_guard lock(study_mutex_);
  result_.notes.push_back(name + ": " + warning);
}

Task StudyBuild::task_for(const std::string& name, std::function<void(const Progress&)> run,
                          std::function<void(const std::string& reason)> mark_failed) {
  outdated_.push_back(name);
  ++result_.made;
  pages_.await(name);
  return {.run = std::move(run),
          .on_failure =
              [this, name, mark = std::move(mark_failed)](const std::string& cause) {
                const std::lock_guard lock(study_mutex_);
                --result_.made;
                mark(record_failure(name, cause));
              },
          .on_end =
              [this, name] {
                const std::lock_guard lock(study_mutex_);
                pages_.settle(name);
              }};
}

std::string StudyBuild::lesson_recipe(const Section& section) const {
  const Value alone = Value::Table{{"title", std::string(section.lesson->name)},
                                   {"lesson", section.lesson->resolved(section.lesson_parameters)}};
  return published_toml(Value::Table{{"version", format_version}, {"section", Value::Array(1, alone)}},
                        store_.folder() / "lessons");
}

void StudyBuild::make_lesson(Section& section, const std::string& name, const std::string& key,
                             const Progress& progress) {
  const std::string lesson = lesson_folder(section);
  const auto command = [&](const std::string& stem) {
    return fmt::format("scarp gallery {}.toml -o {} --quality {}", stem, lesson, quality_name());
  };
  const Picture remaking{.recipe = name + ".toml",
                         .command = command(name),
                         .recipe_kind = RecipeKind::study,
                         .download_command = command(lesson)};
  Content content = section.lesson->make(options_.quality, progress, section.lesson_parameters);
  std::vector<Output> outputs = place(content, {name + "/", name + "/", remaking});
  outputs.push_back(bytes_output(remaking.recipe, lesson_recipe(section)));
  store_.save(name, key, outputs, to_note(content));
  const std::lock_guard lock(study_mutex_);
  section.content = std::move(content);
}

std::vector<Task> StudyBuild::plan_lessons() {
  std::vector<Task> tasks;
  for (Section& section : study_.sections) {
    if (!section.lesson) continue;
    const std::string name = "lessons/" + lesson_folder(section);
    const std::string key =
        digest(fmt::format("{} {} {} {} {}", version(), lessons_fingerprint(), lesson_recipe(section),
                           inputs_digest(section.lesson_parameters), quality_name()));
    wanted_.insert(name);
    if (auto content = from_note(store_.find(name, key).value_or(Value()))) {
      section.content = std::move(*content);
      ++result_.reused;
      continue;
    }
    tasks.push_back(task_for(
        name,
        [this, &section, name, key](const Progress& progress) { make_lesson(section, name, key, progress); },
        [&section](const std::string& reason) { section.failure = reason; }));
    tasks.back().cost = section.lesson->expected_seconds(options_.quality);
  }
  return tasks;
}

std::optional<Task> StudyBuild::plan_imported(Figure& figure) {
  const std::string key = digest(fmt::format("{} {} {} {}", renderer_fingerprint(), figure.name, figure.title,
                                             file_digest(std::get<ImportedPicture>(figure.source).file)));
  std::vector<Output> outputs = place_imported(figure);
  if (store_.find(figure.name, key)) {
    ++result_.reused;
    return std::nullopt;
  }
  return task_for(
      figure.name,
      [this, name = figure.name, key, files = std::move(outputs)](const Progress&) {
        store_.save(name, key, files);
      },
      [&figure](const std::string& reason) { figure.source = Picture{.failure = reason}; });
}

std::vector<StudyBuild::FigureState> StudyBuild::scene_figures() {
  std::vector<FigureState> states;
  for (Section& section : study_.sections) {
    for (FigureGrid* grid : grids_of(section.content)) {
      for (Figure& figure : grid->figures) {
        if (const auto* scene = std::get_if<Value>(&figure.source))
          states.push_back({&figure, grid->detail, own_drape(*scene, section.content)});
      }
    }
  }
  return states;
}

std::vector<StudyBuild::FigureState> StudyBuild::check_figures() {
  std::vector<FigureState> states = scene_figures();
  parallel_for(static_cast<int>(states.size()), [&](int i) {
    FigureState& state = states[i];
    try {
      Value settings = std::get<Value>(state.figure->source);
      if (state.drape) use_own_drape(settings, store_.folder() / state.drape->name);
      state.scene.emplace(gallery_scene(std::move(settings), options_.quality, state.detail),
                          state.figure->name, store_, input_digests_);
      state.is_current = state.scene->is_current();
    } catch (const Error& error) {
      state.failure = error.what();
    }
  });
  return states;
}

std::string StudyBuild::share(const fs::path& input, const std::string& file_name, bool may_write) {
  const std::string key = digest(file_name + input_digests_.of(input));
  const std::string name = "data/" + key;
  std::string copy = name + "/" + file_name;
  if (!wanted_.insert(name).second || store_.find(name, key)) return copy;
  outdated_.push_back(name);
  if (may_write) store_.save(name, key, {copied_output(copy, input)});
  return copy;
}

std::optional<Task> StudyBuild::plan_figure(const FigureState& state, bool may_write) {
  if (!state.scene || !state.failure.empty()) fail(state.failure);
  Figure& figure = *state.figure;
  const SceneFigure& scene = *state.scene;
  figure.source = scene.picture([&](const fs::path& input, const std::string& name) {
    std::error_code absent;
    if (state.drape && fs::equivalent(input, store_.folder() / state.drape->name, absent))
      return state.drape->name;
    return study_.shares_data ? share(input, name, may_write) : "";
  });
  if (state.is_current || (may_write && scene.copy_cached())) {
    ++result_.reused;
    return std::nullopt;
  }
  Task task = task_for(
      figure.name,
      [this, scene, name = figure.name](const Progress& progress) {
        scene.render(
            {.progress = progress, .note = [&](const std::string& warning) { record_note(name, warning); }});
      },
      [&figure](const std::string& reason) { figure.source = Picture{.failure = reason}; });
  task.cost = scene.cost();
  task.runs_alone = is_huge(scene.scene());
  return task;
}

std::vector<Task> StudyBuild::plan_figures(bool may_write) {
  std::vector<Task> tasks;
  const auto plan = [&](Figure& figure, const auto& task_of) {
    wanted_.insert(figure.name);
    try {
      if (auto task = task_of()) tasks.push_back(std::move(*task));
    } catch (const Error& error) {
      figure.source = Picture{.failure = record_failure(figure.name, error.what())};
    }
  };
  for (const FigureState& state : check_figures())
    plan(*state.figure, [&] { return plan_figure(state, may_write); });
  for (Figure* figure : figures_of(study_)) {
    if (std::holds_alternative<ImportedPicture>(figure->source))
      plan(*figure, [&] { return plan_imported(*figure); });
  }
  return tasks;
}

}  // namespace scarp
