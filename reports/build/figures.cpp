#include "scarp/reports/build/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/thumbnails.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr int fewest_samples = 8;
constexpr std::size_t huge_samples = 16'000'000;

struct Shares {
  double picture;
  double terrain;
  double samples;
};

Shares shares_of(Detail detail) {
  constexpr Shares shares[] = {{1, 1, 1}, {2.0 / 3, 0.75, 0.75}, {0.45, 0.5, 0.5}};
  return shares[static_cast<int>(detail)];
}

}  // namespace

Scene figure_scene(Value settings, Quality quality, Detail detail) {
  // A figure is one still picture.
  settings.erase("image.frames");
  settings.erase("image.layers");
  Scene whole = read_scene(settings, quality);
  if (detail == Detail::full) return whole;

  const Shares shares = shares_of(detail);
  if (!settings.find("image.size")) {
    const Size size = scaled(picture_size(whole), shares.picture);
    settings.set("image.size", fmt::format("{}x{}", size.width, size.height));
  }
  if (settings.find("terrain.algorithm") && !settings.find("terrain.size")) {
    const int width = whole.terrain.size().width;
    const int closing_sample = width % 2;  // 513 is 512 cells.
    settings.set("terrain.size",
                 static_cast<int>((width - closing_sample) * shares.terrain) + closing_sample);
  }
  if (!settings.find("image.samples") && !whole.image.noise) {
    const int share = static_cast<int>(whole.image.samples * shares.samples);
    settings.set("image.samples", std::max(share, std::min(whole.image.samples, fewest_samples)));
  }
  return read_scene(settings, quality);
}

bool is_huge(const Scene& scene) {
  return picture_size(scene).area() + scene.terrain.size().area() > huge_samples;
}

std::string FileDigests::of(const fs::path& file) {
  const std::lock_guard lock(mutex_);
  if (!known_.contains(file)) known_.emplace(file, file_digest(file));
  return known_.at(file);
}

SceneFigure::SceneFigure(Scene scene, std::string stem, Store& store, FileDigests& digests)
    : scene_(std::move(scene)), stem_(std::move(stem)), store_(&store) {
  const Value resolved = write_scene(scene_);
  scene_text_ = to_toml(resolved, fs::absolute(store.folder() / stem_).parent_path());
  std::string inputs = fmt::format("{} {} {}", version(), renderer_fingerprint(), scene_text_);
  for (const fs::path& file : input_files(resolved)) inputs += digests.of(file);
  key_ = digest(inputs);
}

Picture SceneFigure::picture() const {
  return {.file = stem_ + ".png",
          .size = picture_size(scene_),
          .recipe = stem_ + ".toml",
          .command = fmt::format("scarp render {} -o {}", escape_shell(stem_ + ".toml"),
                                 escape_shell(fs::path(stem_ + ".png").filename().string()))};
}

bool SceneFigure::is_current() const { return store_->find(stem_, key_).has_value(); }

double SceneFigure::cost() const {
  return static_cast<double>(picture_size(scene_).area()) * scene_.image.samples;
}

bool SceneFigure::copy_twin() const { return store_->copy_twin(stem_, key_); }

void SceneFigure::render(const Progress& progress) const {
  store_->require_own(stem_, picture().file);  // Saving checks too, but only after the work.
  const Film film = scarp::render(scene_, scene_.terrain.generate(), {.progress = progress});
  std::vector<Output> outputs = thumbnail_outputs(stem_ + ".png", develop(film, scene_));
  outputs.push_back({stem_ + ".png", [&](const fs::path& file) { save(film, scene_, file); }});
  outputs.push_back(bytes_output(stem_ + ".toml", scene_text_));
  store_->save(stem_, key_, outputs);
}

}  // namespace scarp
