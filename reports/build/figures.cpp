#include "scarp/reports/build/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/jobs/frame_sequence.hpp"
#include "scarp/render/scene/animation.hpp"
#include "scarp/reports/build/thumbnails.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/pages/picture_files.hpp"
#include "scarp/reports/study/captions.hpp"
#include "scarp/reports/study/file_names.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr int fewest_samples = 8;
constexpr std::size_t huge_samples = 16'000'000;

struct DetailFactors {
  double picture;
  double terrain;
  double samples;
};

DetailFactors factors_of(Detail detail) {
  constexpr DetailFactors factors[] = {{1, 1, 1}, {2.0 / 3, 0.75, 0.5}, {0.45, 0.5, 0.34}};
  return factors[static_cast<int>(detail)];
}

/// The path from `file` to a file that is read with it, without the folders or the name of a link's target.
fs::path companion_name(const fs::path& companion, const fs::path& file) {
  const fs::path target = fs::weakly_canonical(file);
  const fs::path folder = fs::weakly_canonical(companion.parent_path());
  std::string name = companion.filename().string();
  const std::string stem = target.stem().string();
  if (folder == fs::weakly_canonical(file.parent_path())) return name;
  if (folder == target.parent_path() && name.starts_with(stem + "."))
    return file.stem().string() + name.substr(stem.size());
  // Only a VRT has members elsewhere. Their folders are published if it spells them so itself.
  const fs::path route = route_to(companion, target.parent_path());
  const bool is_spelt = route.is_relative() && route.has_parent_path() &&
                        read_file(file).find(">" + (route.parent_path() / "").string()) != std::string::npos;
  return is_spelt ? route : fs::path(name);
}

/// Where a reader is to put each input, beside a downloaded scene. A file that is read with one that the
/// scene names, such as a world file or a mosaic's tile, keeps its place relative to that one.
std::map<fs::path, std::string> download_names(const std::vector<NamedFile>& named) {
  std::set<fs::path> files;
  for (const NamedFile& one : named) files.insert(one.file);
  std::map<fs::path, std::string> names = distinct_endings(files);
  for (const fs::path& file : files) {
    const fs::path folder = fs::path(names.at(file)).parent_path();
    for (const fs::path& input : input_files(file)) {
      const auto is_same = [&](const auto& known) {
        return known.first.lexically_normal() == input.lexically_normal();
      };
      if (std::ranges::none_of(names, is_same)) names.emplace(input, folder / companion_name(input, file));
    }
  }
  return names;
}

}  // namespace

Scene gallery_scene(Value settings, Quality quality, Detail detail) {
  for (const std::string& key : keys_unused_by_figures(settings)) settings.erase(key);
  Scene whole = read_scene(settings, quality);
  if (detail == Detail::full) return whole;

  const DetailFactors factors = factors_of(detail);
  if (!settings.find("image.size")) {
    const Size size = scaled(picture_size(whole), factors.picture);
    settings.set("image.size", fmt::format("{}x{}", size.width, size.height));
  }
  if (settings.find("terrain.algorithm") && !settings.find("terrain.size")) {
    const int width = whole.terrain.size().width;
    const int closing_sample = width % 2;  // 513 is 512 cells.
    settings.set("terrain.size",
                 static_cast<int>((width - closing_sample) * factors.terrain) + closing_sample);
  }
  if (!settings.find("image.samples") && !whole.image.noise && !whole.image.grain) {
    const int share = static_cast<int>(whole.image.samples * factors.samples);
    settings.set("image.samples", std::max(share, std::min(whole.image.samples, fewest_samples)));
  }
  return read_scene(settings, quality);
}

Scene figure_scene(Value settings, Quality quality, Detail detail) {
  const Scene scene = gallery_scene(std::move(settings), quality, detail);
  return scene.animate.empty() ? scene : pose_at(scene, scene.image.frames - 1);
}

bool is_huge(const Scene& scene) {
  return picture_size(scene).area() + scene.terrain.size().area() > huge_samples;
}

std::string InputDigests::of(const Value& resolved) {
  std::string inputs;
  for (const NamedFile& named : named_files(resolved))
    inputs += named.key + '\0' + named.file.string() + '\0';
  const std::lock_guard lock(mutex_);
  if (!known_.contains(inputs)) known_.emplace(inputs, inputs_digest(resolved));
  return known_.at(inputs);
}

SceneFigure::SceneFigure(Scene scene, std::string stem, Store& store, InputDigests& digests)
    : scene_(std::move(scene)), stem_(std::move(stem)), store_(&store) {
  const Value resolved = write_scene(scene_);
  scene_text_ = published_toml(resolved, folder());
  key_ = digest(
      fmt::format("{} {} {} {}", version(), renderer_fingerprint(), scene_text_, digests.of(resolved)));
}

fs::path SceneFigure::folder() const { return (store_->folder() / stem_).parent_path(); }

Picture SceneFigure::picture(const Share& share) const {
  Picture picture{.file = stem_ + ".png", .size = picture_size(scene_), .recipe = stem_ + ".toml"};
  const std::vector<NamedFile> named = named_files(write_scene(scene_));
  const auto names = download_names(named);
  for (const auto& [file, name] : names)
    picture.inputs.push_back({name, share(file, fs::path(name).filename())});

  // A copy of the scene file must be told where its inputs are. So must the file itself, where the way to one
  // would name a private folder.
  std::string sets;
  std::string private_sets;
  for (const NamedFile& one : named) {
    const std::string set = " --set " + escape_shell(one.key + "=" + names.at(one.file));
    sets += set;
    if (published_path(one.file, folder()) != route_to(one.file, folder())) private_sets += set;
  }
  const std::string name = fs::path(stem_).filename().string();
  const std::string output = name + (moves() ? ".webp" : ".png");
  picture.command = fmt::format("scarp render {}.toml{} -o {}", stem_, private_sets, output);
  picture.download_command = fmt::format("scarp render {}.toml{} -o {}", name, sets, output);
  picture.frames = frame_labels();
  return picture;
}

bool SceneFigure::is_current() const { return store_->find(stem_, key_).has_value(); }

double SceneFigure::cost() const { return expected_work(scene_).whole(); }

bool SceneFigure::copy_cached() const { return store_->copy_cached(stem_, key_); }

std::vector<std::string> SceneFigure::frame_labels() const {
  std::vector<std::string> labels;
  for (int frame = 0; moves() && frame < scene_.image.frames; ++frame) {
    labels.push_back(frame_label(animated_values(scene_, frame)));
  }
  return labels;
}

void SceneFigure::render(const RenderOptions& options) const {
  // Refuse a file that is in the way before rendering, and not only when saving.
  for (const char* ending : {".png", ".toml"}) store_->require_own(stem_, stem_ + ending);
  const ExpectedWork work = expected_work(scene_);
  const double built = work.building / work.whole();
  RenderOptions as_one_task = options;
  as_one_task.progress = [&](std::string_view task, double done) {
    if (task == building_task) options.progress(task, built * done);
    if (task == rendering_task || task == frames_task) options.progress(task, std::lerp(built, 1, done));
  };
  if (scene_.animate.empty()) return save(scarp::render(scene_, as_one_task), scene_, {});
  render_frames(as_one_task);
}

void SceneFigure::render_frames(const RenderOptions& options) const {
  const std::string png = stem_ + ".png";
  const fs::path animation = store_->folder() / animation_file(png);
  const int last = scene_.image.frames - 1;
  require_animation_fits(animation, picture_size(scene_), scene_.image.frames);
  StepCounter counter(options.progress, frames_task, scene_.image.frames);
  FrameSequence sequence(scene_, options);
  const Scene last_pose = sequence.pose(last);
  const Film still = sequence.render(last_pose);
  const auto paint = [&](int frame) {
    counter.step();
    if (frame == last) return develop(still, last_pose);
    const Scene pose = sequence.pose(frame);
    return develop(sequence.render(pose), pose);
  };
  save(still, last_pose,
       motion_outputs(png, {frame_labels(), paint}, provenance_text(write_scene(scene_), animation)));
}

void SceneFigure::save(const Film& film, const Scene& pose, std::vector<Output> outputs) const {
  std::ranges::move(thumbnail_outputs(stem_ + ".png", develop(film, pose)), std::back_inserter(outputs));
  outputs.push_back({stem_ + ".png", [&](const fs::path& file) { scarp::save(film, pose, file); }});
  outputs.push_back(bytes_output(stem_ + ".toml", scene_text_));
  store_->save(stem_, key_, outputs);
}

}  // namespace scarp
