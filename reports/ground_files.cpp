#include "scarp/reports/ground_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {

namespace fs = std::filesystem;

std::vector<fs::path> cover_companions(const fs::path& file, std::span<const CoverKind> kinds) {
  // Weights must not be compressed with loss.
  const bool is_lossy = image_format(file) == ImageFormat::jpeg || image_format(file) == ImageFormat::webp;
  const std::string extension = is_lossy ? ".png" : file.extension().string();
  std::vector<fs::path> files = {fs::path(file).replace_extension(".key.csv")};
  for (const CoverKind& kind : kinds) {
    const auto named = [&](const std::string& name) {
      return fs::path(file).replace_extension(("." + name).append(extension));
    };
    fs::path name = named(slug(kind.name));
    if (kind.name.empty() || std::ranges::count(files, name) > 0)
      name = named(fmt::format("layer.{}", files.size()));
    files.push_back(std::move(name));
  }
  return files;
}

void write_cover(const fs::path& file, std::span<const CoverKind> kinds, const Piece& piece,
                 const Terrain& part, const std::string& description) {
  const std::vector<fs::path> companions = cover_companions(file, kinds);
  Image picture(piece.window.size, {0, 0, 0, 0});
  Grid<float> greatest(picture.size());
  Grid<float> totals(picture.size());
  std::string key = "kind,colour,share,weights\n";
  for (auto companion = companions.begin() + 1; const CoverKind& kind : kinds) {
    // Rounding the running sum makes the 16-bit levels sum to the highest exactly.
    Grid<float> levels = piece.of(kind.weights);
    for (float* total = totals.values().data(); float& weight : levels.values()) {
      const float before = std::round(*total * UINT16_MAX);
      *total = std::min(*total + weight, 1.0F);
      weight = (std::round(*total++ * UINT16_MAX) - before) / UINT16_MAX;
    }
    const Terrain weights{.heights = std::move(levels),
                          .cell_size = part.cell_size,
                          .metres_per_unit = part.metres_per_unit,
                          .georeference = part.georeference};
    const auto light = [](std::uint8_t level) { return srgb_to_linear(static_cast<float>(level) / 255); };
    const Rgba colour{light(kind.colour.red), light(kind.colour.green), light(kind.colour.blue)};
    double sum = 0;
    for (std::size_t n = 0; const float weight : weights.heights.values()) {
      if (weight > greatest.values()[n])
        std::tie(greatest.values()[n], picture.values()[n]) = std::pair(weight, colour);
      sum += weight;
      ++n;
    }
    export_terrain(*companion, weights, {.range = HeightRange{0, 1}, .unit = ""});
    key += fmt::format("{},{},{:.4f},{}\n", escape_csv(kind.name), to_hex(kind.colour),
                       sum / static_cast<double>(picture.size().area()),
                       escape_csv((companion++)->filename().string()));
  }
  write_file(companions.front(), key);
  write_ground_picture(file, picture, part, description);
}

std::size_t write_trees(const fs::path& file, std::span<const GroundTree> trees, const Piece& piece,
                        const Terrain& whole, double exaggeration) {
  const MapFrame frame(whole);
  const CellSize cell = cell_or_nominal(whole);
  std::size_t count = 0;
  write_stream(file, [&](std::ostream& out) {
    const auto [left, top, size] = piece.window;
    out << "x,y,z,height,crown,species" << (whole.georeference ? ",map_x,map_y\n" : "\n");
    for (const GroundTree& tree : trees) {
      const auto [x, y] = tree.sample;
      if (x < left || y < top || x >= left + size.width - 1 || y >= top + size.height - 1) continue;
      const double metres = whole.metres_per_unit;
      out << fmt::format("{:.2f},{:.2f},{:.2f},{:.1f},{:.1f},{}", x * cell.east * metres,
                         (whole.heights.height() - 1 - y) * cell.north * metres,
                         tree.ground * exaggeration * metres, tree.height, tree.crown, tree.species);
      const MapPoint place = frame.coordinates_of(tree.sample);
      out << (whole.georeference ? fmt::format(",{:.10g},{:.10g}\n", place.x, place.y) : "\n");
      ++count;
    }
  });
  return count;
}

}  // namespace scarp
