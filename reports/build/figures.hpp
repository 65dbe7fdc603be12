// From a figure's scene to its files: a PNG, its scene file, its thumbnails and any frames.
#pragma once

#include <functional>

#include "scarp/render/render.hpp"
#include "scarp/reports/build/store.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// The scene at the sizes that the quality and the detail give, where it sets none of its own.
Scene gallery_scene(Value settings, Quality quality, Detail detail);

/// The same as one still picture: of an animation, its last frame.
Scene figure_scene(Value settings, Quality quality, Detail detail);

/// Whether it needs so much memory that nothing else should run beside it.
bool is_huge(const Scene& scene);

/// Reads the same inputs once, however many figures and threads ask.
class InputDigests {
 public:
  /// As `inputs_digest`.
  std::string of(const Value& resolved);

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> known_;
};

/// One rendered figure of a gallery.
class SceneFigure {
 public:
  /// `stem` is the path of its files in the store, less their endings.
  SceneFigure(Scene scene, std::string stem, Store& store, InputDigests& digests);

  /// Gives the path of an input's copy in the gallery, under that name, or nothing.
  using Share = std::function<std::string(const std::filesystem::path& input, const std::string& name)>;

  Picture picture(const Share& share) const;
  bool is_current() const;

  /// As `ExpectedWork` counts it.
  double cost() const;

  const Scene& scene() const { return scene_; }

  /// Copies the files of the same scene under an earlier name, if there are any.
  bool copy_cached() const;

  /// Of the options, `note` and `progress`, which must be set, are used.
  void render(const RenderOptions& options) const;

 private:
  std::filesystem::path folder() const;
  bool moves() const { return scene_.image.frames > 1; }
  std::vector<std::string> frame_labels() const;
  void render_frames(const RenderOptions& options) const;
  void save(const Film& film, const Scene& pose, std::vector<Output> outputs) const;

  Scene scene_;
  std::string stem_;
  Store* store_;
  std::string scene_text_;
  std::string key_;
};

}  // namespace scarp
