#include "scarp/reports/pages/manifest.hpp"

#include <nlohmann/json.hpp>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

using Json = nlohmann::ordered_json;

Json figure_entry(const Figure& figure) {
  const auto& picture = std::get<Picture>(figure.source);
  Json entry = {{"title", figure.title}, {"caption", figure.caption}, {"alt", figure.alt}, {"file", nullptr}};
  if (picture.file.empty()) return entry;
  entry["file"] = picture.file;
  entry["width"] = picture.size.width;
  entry["height"] = picture.size.height;
  entry["recipe"] = picture.recipe;
  entry["command"] = picture.command;
  return entry;
}

Json section_entry(const Section& section) {
  Json figures = Json::array();
  Json tables = Json::array();
  Json data = Json::array();
  for (const Block& block : section.content) {
    if (const auto* grid = std::get_if<FigureGrid>(&block)) {
      for (const Figure& figure : grid->figures) figures.push_back(figure_entry(figure));
    } else if (const auto* table = std::get_if<Table>(&block)) {
      tables.push_back({{"caption", table->caption}, {"file", table->name + ".csv"}});
    } else if (const auto* file = std::get_if<DataFile>(&block)) {
      data.push_back({{"title", file->title}, {"file", file->name}});
    }
  }
  return {{"name", section.name},
          {"title", section.title},
          {"figures", figures},
          {"tables", tables},
          {"data", data}};
}

}  // namespace

std::string make_manifest(const Study& study, const std::string& quality) {
  Json manifest = {
      {"version", format_version}, {"scarp", version()}, {"title", study.title}, {"quality", quality}};
  for (const Section& section : study.sections) manifest["sections"].push_back(section_entry(section));
  return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace scarp
