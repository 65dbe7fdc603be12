#pragma once

#include <array>
#include <mutex>
#include <set>

#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/build/folder_lock.hpp"
#include "scarp/reports/build/placing.hpp"
#include "scarp/reports/build/site_pages.hpp"
#include "scarp/reports/build/tasks.hpp"
#include "scarp/reports/gallery.hpp"

namespace scarp {

/// What a folder holds. A report writes its record first, and a gallery has none.
struct SiteKind {
  std::string_view record;
  std::string_view description;
};

inline constexpr SiteKind gallery_site{"", "a gallery"};
/// By `ReportKind`.
inline constexpr std::array<SiteKind, 2> report_sites = {
    {{"content", "a crease report"}, {"audit", "an audit"}}};

/// One pass over a study. It finds what is out of date, and leaves the tasks to its caller, so that
/// building and checking cannot disagree. As it goes, each figure's source becomes a `Picture`.
class StudyBuild {
 public:
  StudyBuild(Study study, const std::filesystem::path& folder, GalleryOptions options, FolderLock::Use use);

  /// A build removes whatever else is on record, so it must not meet the other kind of site, nor read its
  /// own.
  void require_suitable_folder(SiteKind site);

  /// Assigns lessons and figures to shards round-robin, and keeps those of one. A lesson's figures go with
  /// it.
  void keep_share(Shard shard);

  void require_room_for_pages() const;
  void require_room_for_names(const std::vector<std::string>& prefixes) const;

  /// Stores a report's content, which is computed already.
  void place_ready(const std::string& record, const ContentPlace& where);

  void place_sections();
  void show_while_unfinished();

  /// The figures that a lesson asks for are known only once it is computed, so they come last.
  void make_figures();

  void write_pages();
  std::vector<std::string> check();
  GalleryResult result();

 private:
  /// A figure's resolved scene, and whether its files are up to date.
  struct FigureState {
    Figure* figure;
    Detail detail;
    const DataFile* drape;  ///< A data file of the gallery itself that it is draped with, if any.
    std::optional<SceneFigure> scene;
    bool is_current = false;
    std::string failure;
  };

  std::string quality_name() const;

  /// Work that failed is no longer wanted, so that its earlier files do not stay published.
  std::string record_failure(const std::string& name, const std::string& cause);

  void record_note(const std::string& name, const std::string& warning);
  Task task_for(const std::string& name, std::function<void(const Progress&)> run,
                std::function<void(const std::string& reason)> mark_failed);

  /// The study of the section's lesson alone.
  std::string lesson_recipe(const Section& section) const;

  void make_lesson(Section& section, const std::string& name, const std::string& key,
                   const Progress& progress);
  std::vector<Task> plan_lessons();
  std::optional<Task> plan_imported(Figure& figure);
  std::vector<FigureState> scene_figures();

  /// Resolving scenes and reading stored files are most of an unchanged rebuild, so they run in parallel.
  std::vector<FigureState> check_figures();

  /// Copies an input into the gallery, once however many figures read it, and returns the copy's path.
  std::string share(const std::filesystem::path& input, const std::string& file_name, bool may_write);

  std::optional<Task> plan_figure(const FigureState& state, bool may_write);
  std::vector<Task> plan_figures(bool may_write);

  Study study_;
  GalleryOptions options_;
  FolderLock lock_;  // Taken before the store reads its records.
  Store store_;
  InputDigests input_digests_;
  std::set<std::string> wanted_ = {SitePages::record};
  std::vector<std::string> outdated_;
  GalleryResult result_;
  SitePages pages_{study_, store_, quality_name()};
  std::mutex study_mutex_;  ///< For what tasks change in the study and the result.
};

}  // namespace scarp
