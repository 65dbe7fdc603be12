// The keys that a study adds to those of a scene.
#pragma once

#include "scarp/reports/lesson.hpp"
#include "scarp/reports/study/variants.hpp"

namespace scarp {

struct Study;

struct StudyKeys {
  std::string title = "Terrain study";
  std::optional<std::string> text;
  bool share_data = false;
  bool animate_markdown = false;
  std::optional<Value> defaults;
  std::optional<Value::Array> sections;

  void declare(Parameters& p);
};

/// What a section and a listed figure both take.
struct EntryKeys {
  std::optional<std::string> title;
  std::optional<std::string> text;
  std::optional<std::string> name;
  std::optional<std::string> alt;
  std::optional<Value> scene;  ///< A file's name, which knows where it was written.
};

struct LessonChoice {
  const Lesson* lesson;
  Value parameters;  ///< Resolved.
};

struct SectionKeys : EntryKeys {
  std::optional<std::string> source;
  std::optional<std::string> caption;
  int level = 1;
  std::optional<std::vector<VariedKey>> vary;
  std::optional<Value::Array> figures;
  std::optional<LessonChoice> lesson;
  std::optional<int> columns;
  std::optional<std::vector<std::string>> row_labels;
  std::optional<std::vector<std::string>> column_labels;
  std::optional<Detail> detail;
  Layout layout = Layout::grid;

  void declare(Parameters& p);
};

struct FigureKeys : EntryKeys {
  int span = 1;
  std::optional<std::filesystem::path> picture;

  void declare(Parameters& p);
};

/// "terrain", "view", "camera" and so on.
const std::vector<std::string>& scene_table_names();

/// As `load_study`, of a document that is already parsed.
Study study_of(const Value& document);

}  // namespace scarp
