// A study: the sections of a gallery, and the scenes in each.
#pragma once

#include "scarp/render/scene.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

class Lesson;

inline constexpr int max_study_figures = 10000;

struct Section {
  std::string name;  ///< A slug, unique in the study: its anchor, its Markdown page and its folder.
  std::string title;
  int level = 1;  ///< 2 for a part of the section before; 0 for a whole report, which has no title.
  std::vector<RichText> paragraphs;
  std::string source;
  const Lesson* lesson = nullptr;  ///< If there is one, it supplies the content.
  Value lesson_parameters;
  Content content;
  std::string failure;  ///< Why the lesson could not be computed, as in `Picture`.
};

struct Study {
  std::string title;
  std::vector<RichText> paragraphs;
  std::vector<Section> sections;
  bool shares_data = false;  ///< Whether the gallery holds a copy of each file that its figures read.
  std::vector<std::filesystem::path> files;  ///< The study file and the scene files that it names.
  std::vector<std::string> notes;            ///< One for each key that does nothing in any figure.
  bool animates_markdown = false;
};

/// In the order of the page.
std::vector<Figure*> figures_of(Study& study);

/// Checks a whole study and every scene in it. A height file that cannot be read is not refused here:
/// it fails its own figures and no others.
Study load_study(const std::filesystem::path& file);

/// The study in scenes/gallery.toml, as built into the program.
Study built_in_study();

/// The keys of a study that are not a scene's: the tables "study", "section" and "section.figure", and
/// one for each lesson that has parameters.
std::vector<SceneTable> describe_study();

}  // namespace scarp
