#include "scarp/reports/build/thumbnails.hpp"

#include "scarp/render/scene/animation.hpp"
#include "scarp/reports/pages/picture_files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

void write_webp(const fs::path& file, const Image& image) {
  constexpr int quality = 88;
  write_image(file, image, {.dither = false, .quality = quality});
}

}  // namespace

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image) {
  std::vector<Output> outputs;
  for (const auto& [name, size] : thumbnails(png, image.size())) {
    outputs.push_back(
        {name, [copy = resized(image, size)](const fs::path& file) { write_webp(file, copy); }});
  }
  return outputs;
}

std::vector<Output> motion_outputs(const std::string& png, const Motion& motion, const std::string& recipe) {
  const int frames = static_cast<int>(motion.labels.size());
  if (frames == 0) return {};
  std::vector<Output> outputs;
  outputs.reserve(frames + 1);
  for (int frame = 0; frame < frames; ++frame) {
    outputs.push_back({frame_file(png, frame), [frame, paint = motion.paint](const fs::path& file) {
                         write_webp(file, paint(frame));
                       }});
  }
  outputs.push_back({animation_file(png), [frames, recipe](const fs::path& file) {
                       const auto written = [&](int frame) { return read_image(frame_file(file, frame)); };
                       write_animation(file, frames, frame_rate(frames), written, recipe);
                     }});
  return outputs;
}

}  // namespace scarp
