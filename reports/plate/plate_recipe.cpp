#include "scarp/reports/plate/plate_recipe.hpp"

#include <utility>

#include "scarp/core/toml.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/study/study_keys.hpp"

namespace scarp {
namespace {

Parameters plate_table(PlateRecipe& recipe) {
  Parameters parameters = parameters_of(recipe.settings);
  parameters.add("quality", recipe.quality, quality_codec(), "");
  return parameters;
}

Value figure_table(const Figure& figure) {
  Value table = Value::Table{{"title", figure.title}};
  if (const auto* scene = std::get_if<Value>(&figure.source)) table.merge(*scene);
  if (const auto* picture = std::get_if<ImportedPicture>(&figure.source)) table.set("picture", picture->file);
  if (figure.span > 1) table.set("span", figure.span);
  table.erase("version");
  return table;
}

}  // namespace

Value write_plate_recipe(const PlateRecipe& recipe, const FigureGrid& grid) {
  Value section = Value::Table{{"title", recipe.section.title}};
  if (recipe.section.lesson) {
    section.set("lesson", recipe.section.lesson->resolved(recipe.section.lesson_parameters));
  } else {
    section.set("columns", grid.columns);
    for (const auto& [key, labels] :
         {std::pair{"row-labels", grid.row_labels}, {"column-labels", grid.column_labels}}) {
      if (!labels.empty()) section.set(key, Value::Array(labels.begin(), labels.end()));
    }
    Value::Array figures;
    for (const Figure& figure : grid.figures) figures.push_back(figure_table(figure));
    section.set("figure", std::move(figures));
  }
  PlateRecipe copy{.settings = recipe.settings, .quality = recipe.quality};
  return Value::Table{{"version", format_version},
                      {"plate", plate_table(copy).write()},
                      {"section", Value::Array(1, section)}};
}

bool is_plate_recipe(const Value& recipe) { return recipe.find("plate") && recipe.find("section.1"); }

PlateRecipe read_plate_recipe(const Value& recipe) {
  Parameters().read(recipe, "", {"version", "plate", "section"});
  PlateRecipe read;
  plate_table(read).read(*recipe.find("plate"), "plate");
  SectionKeys keys;
  parameters_of(keys).read(*recipe.find("section.1"), "section");
  read.section.title = keys.title.value_or("");
  if (keys.lesson) {
    read.section.lesson = keys.lesson->lesson;
    read.section.lesson_parameters = keys.lesson->parameters;
    return read;
  }
  FigureGrid grid{.columns = keys.columns.value_or(1),
                  .column_labels = keys.column_labels.value_or(std::vector<std::string>()),
                  .row_labels = keys.row_labels.value_or(std::vector<std::string>())};
  for (Value scene : keys.figures.value_or(Value::Array())) {
    FigureKeys own;
    parameters_of(own).read(scene, "figure", scene_table_names());
    Figure& figure = grid.figures.emplace_back(
        Figure{.title = own.title.value_or(""), .span = std::min(own.span, grid.columns)});
    if (own.picture) {
      figure.source = ImportedPicture{*own.picture};
      continue;
    }
    for (const char* key : {"title", "span"}) scene.erase(key);
    take_version(scene, recipe);
    figure.source = upgrade_panel(std::move(scene), read.quality);
  }
  if (!grid.figures.empty()) read.section.content = {grid};
  return read;
}

}  // namespace scarp
