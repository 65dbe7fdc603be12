// A scene or a study as one figure in someone's documents.
#pragma once

#include "scarp/render/render.hpp"
#include "scarp/reports/plate/plate.hpp"

namespace scarp {

struct IllustrationOptions {
  Quality quality = Quality::standard;
  std::string section;  ///< This and the next are for a study, which becomes a plate.
  Value plate;          ///< The keys of `PlateSettings`.
};

class Illustration {
 public:
  /// Checks a scene or a study, and reads its inputs for `key`. Of an animation it takes the last frame.
  Illustration(const Value& document, const IllustrationOptions& options);

  /// Stands for everything that decides the picture, wherever its inputs lie.
  const std::string& key() const { return key_; }

  /// What it shows, for a reader who cannot see it.
  const std::string& alt() const { return alt_; }

  /// Every file that the document leads to.
  const std::vector<std::filesystem::path>& inputs() const { return inputs_; }

  /// One for each key that does nothing.
  const std::vector<std::string>& idle_keys() const { return idle_keys_; }

  /// Writes a PDF, or a PNG and its `thumbnails`. Returns the size of a PNG.
  Size write(const std::filesystem::path& file, const RenderOptions& options) const;

 private:
  /// Each returns its resolved settings.
  Value take_scene(const Value& document);
  Value take_study(const Value& document, const IllustrationOptions& options);

  Quality quality_;
  std::optional<Scene> scene_;
  Section section_;
  PlateSettings plate_;
  std::string key_;
  std::string alt_;
  std::vector<std::filesystem::path> inputs_;
  std::vector<std::string> idle_keys_;
};

}  // namespace scarp
