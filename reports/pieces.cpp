#include "scarp/reports/pieces.hpp"

#include <fmt/core.h>

#include <regex>

#include "scarp/core/geo/frame.hpp"

namespace scarp {

Terrain Piece::of(const Terrain& whole) const {
  Terrain part{.heights = of(whole.heights),
               .cell_size = whole.cell_size,
               .sea_level = whole.sea_level,
               .metres_per_unit = whole.metres_per_unit};
  if (whole.georeference || whole.domain == Domain::sphere) {
    Georeference& place = part.georeference.emplace(own_coordinates(whole));
    place.west += window.left * place.x_step;
    place.north -= window.top * place.y_step;
  }
  return part;
}

Image Piece::of(const Image& whole, Size samples) const {
  const auto pixel = [](int sample, int pixels, int count) {
    return static_cast<int>(std::lround(1. * sample * pixels / count));
  };
  const int left = pixel(window.left, whole.width(), samples.width);
  const int top = pixel(window.top, whole.height(), samples.height);
  const Size size{pixel(window.left + window.size.width, whole.width(), samples.width) - left,
                  pixel(window.top + window.size.height, whole.height(), samples.height) - top};
  return Piece{.window = {left, top, size}}.of(whole);
}

std::filesystem::path Piece::name(const std::filesystem::path& pattern) const {
  const std::string across =
      std::regex_replace(pattern.string(), std::regex(R"(\{column\})"), std::to_string(column));
  return std::regex_replace(across, std::regex(R"(\{row\})"), std::to_string(row));
}

std::vector<Piece> pieces_of(Size raster, Size tiles) {
  if (tiles.width >= raster.width || tiles.height >= raster.height) {
    refuse(fmt::format("{}x{} samples cannot be cut into {}x{} tiles, since each needs at least 2x2",
                       raster.width, raster.height, tiles.width, tiles.height));
  }
  const auto edge = [](int index, int count, int samples) { return index * (samples - 1) / count; };
  std::vector<Piece> pieces;
  for (int row = 0; row < tiles.height; ++row) {
    for (int column = 0; column < tiles.width; ++column) {
      const int left = edge(column, tiles.width, raster.width);
      const int top = edge(row, tiles.height, raster.height);
      pieces.push_back({column,
                        row,
                        {left,
                         top,
                         {edge(column + 1, tiles.width, raster.width) - left + 1,
                          edge(row + 1, tiles.height, raster.height) - top + 1}}});
    }
  }
  return pieces;
}

void require_piece_names(const std::filesystem::path& pattern, Size tiles) {
  for (const auto& [mark, count] : {std::pair("{column}", tiles.width), std::pair("{row}", tiles.height)}) {
    if (count > 1 && pattern.string().find(mark) == std::string::npos)
      refuse(fmt::format("{}x{} tiles need {} in the output's name, or each would replace the last",
                         tiles.width, tiles.height, mark));
  }
}

}  // namespace scarp
