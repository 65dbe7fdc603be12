#include "scarp/reports/pages/manifest.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/core/provenance.hpp"
#include "scarp/reports/pages/picture_files.hpp"

namespace scarp {
namespace {

using Json = nlohmann::ordered_json;

/// The manifest's version changes only if a field changes its meaning.
constexpr int manifest_version = 1;

Json figure_entry(const FigureGrid& grid, std::size_t index) {
  const Figure& figure = grid.figures[index];
  const auto& picture = std::get<Picture>(figure.source);
  Json entry = {{"title", figure.title}, {"caption", figure.caption}, {"alt", figure.alt}, {"file", nullptr}};
  const auto columns = static_cast<std::size_t>(std::max(grid.columns, 1));
  if (index / columns < grid.row_labels.size()) entry["row_label"] = grid.row_labels[index / columns];
  if (index % columns < grid.column_labels.size())
    entry["column_label"] = grid.column_labels[index % columns];
  if (figure.role == FigureRole::key) entry["role"] = "key";
  if (picture.file.empty()) {
    entry["error"] = picture.failure;
    return entry;
  }
  entry["file"] = picture.file;
  entry["width"] = picture.size.width;
  entry["height"] = picture.size.height;
  entry["recipe"] = picture.recipe;
  entry["command"] = picture.command;
  if (!picture.download_command.empty()) entry["download_command"] = picture.download_command;
  for (const auto& [name, copy] : picture.inputs) {
    entry["inputs"].push_back({{"name", name}, {"file", copy.empty() ? Json() : Json(copy)}});
  }
  for (int frame = 0; frame < std::ssize(picture.frames); ++frame) {
    entry["frames"].push_back({{"label", picture.frames[frame]}, {"file", frame_file(picture.file, frame)}});
  }
  if (!picture.frames.empty()) entry["animation"] = animation_file(picture.file);
  return entry;
}

Json section_entry(const Section& section) {
  Json figures = Json::array();
  Json tables = Json::array();
  Json data = Json::array();
  for (const Block& block : section.content) {
    if (const auto* grid = std::get_if<FigureGrid>(&block)) {
      for (std::size_t i = 0; i < grid->figures.size(); ++i) figures.push_back(figure_entry(*grid, i));
    } else if (const auto* table = std::get_if<Table>(&block)) {
      tables.push_back({{"caption", table->caption}, {"file", table->name + ".csv"}});
    } else if (const auto* file = std::get_if<DataFile>(&block)) {
      data.push_back({{"title", file->title}, {"file", file->name}});
    }
  }
  Json entry = {{"name", section.name},
                {"title", section.title},
                {"figures", figures},
                {"tables", tables},
                {"data", data}};
  if (!section.failure.empty()) entry["error"] = section.failure;
  return entry;
}

}  // namespace

std::string make_manifest(const Study& study, const std::string& quality) {
  Json manifest = {
      {"version", manifest_version}, {"scarp", version()}, {"title", study.title}, {"quality", quality}};
  for (const Section& section : study.sections) manifest["sections"].push_back(section_entry(section));
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace scarp
