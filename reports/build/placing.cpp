#include "scarp/reports/build/placing.hpp"

#include <algorithm>
#include <utility>

#include "scarp/core/drawing/artwork.hpp"
#include "scarp/core/drawing/output.hpp"
#include "scarp/reports/build/thumbnails.hpp"

namespace scarp {
namespace {

void place_figure(Figure& figure, const ContentPlace& where, std::vector<Output>& outputs) {
  Picture picture = where.remaking;
  if (auto* drawing = std::get_if<Drawing>(&figure.source)) {
    figure.name = where.documents + figure.name;
    picture.file = figure.name + ".svg";
    picture.format = PictureFormat::svg;
    picture.size = drawing->size;
    outputs.push_back(bytes_output(picture.file, std::move(drawing->svg)));
    figure.source = picture;
    return;
  }
  figure.name = where.pictures + figure.name;
  if (auto* image = std::get_if<Image>(&figure.source)) {
    picture.file = figure.name + ".png";
    picture.size = image->size();
    for (Output& copy : thumbnail_outputs(picture.file, *image)) outputs.push_back(std::move(copy));
    picture.frames = figure.motion.labels;
    std::ranges::move(motion_outputs(picture.file, std::exchange(figure.motion, {})),
                      std::back_inserter(outputs));
    outputs.push_back(
        {picture.file, [kept = std::move(*image)](const auto& file) { write_image(file, kept); }});
    figure.source = picture;
  }
}

}  // namespace

std::vector<Output> place(Content& content, const ContentPlace& where) {
  std::vector<Output> outputs;
  for (Block& block : content) {
    if (auto* grid = std::get_if<FigureGrid>(&block)) {
      for (Figure& figure : grid->figures) place_figure(figure, where, outputs);
    } else if (auto* table = std::get_if<Table>(&block)) {
      table->name = where.documents + table->name;
      for (CellLink& link : table->links) link.figure = where.documents + link.figure;
    } else if (auto* data = std::get_if<DataFile>(&block)) {
      data->name = where.documents + data->name;
      outputs.push_back(bytes_output(data->name, std::move(data->bytes)));
    }
  }
  return outputs;
}

std::vector<Output> place_imported(Figure& figure) {
  constexpr double css_pixel = millimetres_per_inch / 96;
  const std::filesystem::path file = std::get<ImportedPicture>(figure.source).file;
  if (is_vector_name(file)) {
    const auto artwork = std::make_shared<const Artwork>(file);
    const Size size{static_cast<int>(std::ceil(artwork->page().width() / css_pixel)),
                    static_cast<int>(std::ceil(artwork->page().height() / css_pixel))};
    const Sketch sheet{1.0 * size.width, 1.0 * size.height, figure.title, Sketch::Measure::pixels};
    figure.source = Drawing{to_svg(sheet, "", std::array{PlacedArtwork{sheet.page(), artwork}}), size};
  } else {
    figure.source = read_image(file);
  }
  std::vector<Output> outputs;
  place_figure(figure, {}, outputs);
  return outputs;
}

const DataFile* own_drape(const Value& scene, const Content& content) {
  const Value* wanted = scene.find(own_drape_key);
  for (const Block& block : content) {
    const auto* data = std::get_if<DataFile>(&block);
    if (wanted && data && *wanted == Value(std::filesystem::path(data->name).filename().string()))
      return data;
  }
  return nullptr;
}

void use_own_drape(Value& scene, const std::filesystem::path& file) {
  scene.erase(own_drape_key);
  scene.set("drape.file", std::filesystem::absolute(file));
}

}  // namespace scarp
