#include "scarp/core/heights/height_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/meshes/mesh_files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<std::string_view, HeightWriter*> writers[] = {
    {".exr", write_exr_heights}, {".tif", write_geotiff}, {".tiff", write_geotiff},
    {".png", write_png_heights}, {".pfm", write_pfm},     {".asc", write_esri_grid},
    {".csv", write_csv},         {".txt", write_csv},     {".npy", write_npy},
    {".raw", write_raw},         {".r16", write_raw},     {".r32", write_r32},
    {".obj", write_obj},         {".ply", write_ply},     {".stl", write_stl},
    {".glb", write_glb}};

HeightWriter* writer_of(const fs::path& file) {
  std::vector<std::string> extensions;
  for (const auto& [extension, write] : writers) {
    if (extension == extension_of(file)) return write;
    extensions.emplace_back(extension);
  }
  refuse(fmt::format("cannot write {}: a height file's name ends in {}", file.string(),
                     list_alternatives(extensions)));
}

}  // namespace

void require_height_output(const fs::path& file) { writer_of(file); }

void export_terrain(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  writer_of(file)(file, terrain, output);
}

void write_height_file(const fs::path& file, const Terrain& terrain, const std::string& description) {
  export_terrain(file, terrain, {description});
}

std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level) {
  if (std::isnan(height)) return 0;
  const double share = range.span() > 0 ? (static_cast<double>(height) - range.min) / range.span() : 0;
  return static_cast<std::uint16_t>(low_level +
                                    std::lrint(std::clamp(share, 0.0, 1.0) * (65535 - low_level)));
}

bool has_holes(const Terrain& terrain) {
  return std::ranges::any_of(terrain.heights.values(), [](float height) { return std::isnan(height); });
}

}  // namespace scarp
