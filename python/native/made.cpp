#include "scarp/python/native/made.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/geo/units.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/srgb.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/height_record.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/jobs/saving.hpp"

namespace scarp::python {

namespace {

bool holds_array(const Value& table) {
  const Value* input = table.find("input");
  return table.find("array") || (input && holds_array(*input));
}

}  // namespace

InputsSeen::InputsSeen(const Recipe& recipe) : table_(recipe.resolved()), digest_(inputs_digest(table_)) {}

bool InputsSeen::are_unchanged() const try { return inputs_digest(table_) == digest_; } catch (const Error&) {
  return false;
}

MadeTerrain::MadeTerrain(const Recipe& recipe, Terrain terrain)
    : inputs_(recipe),
      terrain_(std::make_shared<Terrain>(std::move(terrain))),
      recipe_(recipe.with_result(terrain_)) {}

MadeTerrain::MadeTerrain(const Recipe& recipe, const RenderOptions& options)
    : MadeTerrain(recipe, recipe.generate(options.progress)) {
  std::ranges::for_each(terrain_->notes, options.note);
}

Value MadeTerrain::table() const {
  if (inputs_.are_unchanged()) return recipe_.resolved();
  RasterArray array = tags();
  array.bands = {terrain_->heights};
  return Value::Table{{"array", array_value(std::move(array))}};
}

RasterArray MadeTerrain::tags() const {
  RasterArray tags{.record = to_text(record_of(*terrain_))};
  if (terrain_->cell_size) tags.unit = length_name(terrain_->metres_per_unit);
  if (const std::optional<Georeference> place = written_place(*terrain_)) {
    tags.transform = transform_of(*place);
    tags.crs = place->crs;
  }
  return tags;
}

std::string MadeTerrain::derivation() const {
  if (holds_array(recipe_.resolved()) || !recipe_.inputs().empty()) return "";
  Value::Array tilings;
  for (const auto& [shape, origin, edge] : terrain_->tilings)
    tilings.emplace_back(Value::Array{static_cast<int>(shape), origin.x, origin.y, edge.x, edge.y});
  return to_toml(Value::Table{{"tilings", tilings}, {"terrain", recipe_.resolved()}});
}

MadeTerrain MadeTerrain::restored(const Value& array, const std::string& derivation) {
  const Recipe stored(Value::Table{{"array", array}});
  Terrain terrain = stored.generate();
  if (derivation.empty()) return {stored, std::move(terrain)};
  const Value derived = parse_toml(derivation);
  for (const Value& tiling : *derived.find("tilings")->as<Value::Array>()) {
    const auto term = [&](int index) {
      return decode_or_refuse("tilings", tiling.as<Value::Array>()->at(index),
                              takes::number(-HUGE_VAL, HUGE_VAL));
    };
    terrain.tilings.push_back(
        {static_cast<CellShape>(static_cast<int>(term(0))), {term(1), term(2)}, {term(3), term(4)}});
  }
  return {Recipe(*derived.find("terrain")), std::move(terrain)};
}

void MadeTerrain::lend_to(Scene& scene) const {
  if (scene.terrain.resolved() == recipe_.resolved()) scene.terrain = recipe_;
}

MadePicture::MadePicture(Scene scene, const RenderOptions& options)
    : scene_(std::move(scene)), inputs_(scene_.terrain) {
  if (scene_.image.frames > 1 || !scene_.animate.empty())
    refuse("this scene has frames, and render makes one picture. Use render_to_file, as for a .gif.");
  check_feasible(scene_, scene_.terrain.size(), WorldBuilder::Use::once);
  Terrain terrain = terrain_for(scene_, options);
  array_record_ = array_record(terrain);
  film_ = render(plan_once(scene_, std::move(terrain)), options);
}

Value MadePicture::recipe() const {
  Value recipe = recipe_of(film_, scene_);
  if (!inputs_.are_unchanged()) recipe.set("terrain", array_record_);
  return recipe;
}

void MadePicture::save(const std::filesystem::path& file) const {
  require_picture_name(file);
  if (inputs_.are_unchanged()) return scarp::save(film_, scene_, file);
  Film film = film_;
  film.terrain = array_record_;
  scarp::save(film, scene_, file);
}

Grid<std::array<std::uint8_t, 4>> MadePicture::pixels() const {
  const Image image = develop(film_, scene_);
  Grid<std::array<std::uint8_t, 4>> pixels(image.size());
  const RowSource encode = eight_bit_rows(image);
  parallel_for(image.height(), [&](int row) { encode(row, pixels.row(row).data()); });
  return pixels;
}

}  // namespace scarp::python
