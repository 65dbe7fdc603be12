#include "scarp/python/native/made.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/geo/units.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/held_file.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/srgb.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/height_record.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/python/native/archive.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/jobs/saving.hpp"
#include "scarp/reports/embedded.hpp"

namespace scarp::python {

namespace {

/// Whether it holds an array or a held file, at any depth.
bool rests_on_memory(const Value& value) {
  if (const auto* table = value.as<Value::Table>())
    return std::ranges::any_of(*table, rests_on_memory, &Value::Entry::value);
  if (const auto* array = value.as<Value::Array>()) return std::ranges::any_of(*array, rests_on_memory);
  const auto* text = value.as<std::string>();
  return value.origin.array || (text && is_held_name(*text));
}

std::string build_name() { return std::string(version()) + std::string(renderer_fingerprint()); }

std::optional<Georeference> place_of(const RenderPlan& plan) {
  if (!plan.view.sheet) return std::nullopt;
  Georeference place =
      MapGrid(*plan.world.terrain, *plan.view.sheet, plan.view.picture, plan.view.camera.zoom, plan.view.aim)
          .pixels()
          .georeference();
  place.west -= place.x_step * plan.marks.page.picture.left;
  place.north += place.y_step * plan.marks.page.picture.top;
  return place;
}

}  // namespace

InputsSeen InputsSeen::of(const Recipe& recipe) {
  return {recipe.resolved(), inputs_digest(recipe.resolved())};
}

bool InputsSeen::are_unchanged() const try { return inputs_digest(table) == digest; } catch (const Error&) {
  return false;
}

MadeTerrain::MadeTerrain(const Recipe& recipe, Terrain terrain)
    : inputs_(InputsSeen::of(recipe)),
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
  if (rests_on_memory(recipe_.resolved()) || !recipe_.inputs().empty()) return "";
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

Grid<float> MadeTerrain::layer(const std::string& name, const Scene& scene) const {
  if (name != "water") return derive_layer(*terrain_, name).values;
  Terrain flooded = *terrain_;
  flooded.sea_level = scene_sea_level(scene, flooded);
  add_scene_lakes(scene, flooded);
  return derive_layer(flooded, name).values;
}

MadePicture MadePicture::of(const Scene& scene, const RenderOptions& options) {
  if (scene.image.frames > 1 || !scene.animate.empty())
    refuse("this scene has frames, and render makes one picture. Use render_to_file, as for a .gif.");
  check_feasible(scene, scene.terrain.size(), WorldBuilder::Use::once);
  InputsSeen inputs = InputsSeen::of(scene.terrain);
  Terrain terrain = terrain_for(scene, options);
  Value record = scarp::array_record(terrain);
  const RenderPlan plan = plan_once(scene, std::move(terrain), options.progress);
  MadePicture made{render(plan, options), plan.film,         {},
                   std::move(inputs),     std::move(record), place_of(plan)};
  made.first_recipe = recipe_of(made.film, scene);
  return made;
}

std::string MadePicture::packed() const {
  std::string bytes;
  pack(build_name(), bytes);
  pack(*this, bytes);
  return bytes;
}

MadePicture MadePicture::unpacked(std::string_view bytes) {
  Unpacker unpacker(bytes);
  if (unpacker.take<std::string>() != build_name())
    refuse("this Picture was pickled by another version of scarp. To keep a picture, save it.");
  return unpacker.take<MadePicture>();
}

Value MadePicture::recipe() const {
  Value recipe = first_recipe;
  if (!inputs.are_unchanged()) recipe.set("terrain", array_record);
  return recipe;
}

void MadePicture::save(const std::filesystem::path& file) const {
  require_picture_name(file);
  scarp::save(film, plan, recipe(), file);
}

Grid<std::array<std::uint8_t, 4>> MadePicture::pixels() const {
  const Image image = develop(film, plan);
  Grid<std::array<std::uint8_t, 4>> pixels(image.size());
  const RowSource encode = eight_bit_rows(image);
  parallel_for(image.height(), [&](int row) { encode(row, pixels.row(row).data()); });
  return pixels;
}

}  // namespace scarp::python
