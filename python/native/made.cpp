#include "scarp/python/native/made.hpp"

#include <algorithm>

#include "scarp/core/geo/units.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/raster_io.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/film/saving.hpp"
#include "scarp/render/jobs/studio.hpp"

namespace scarp::python {

std::array<double, 6> transform_of(const Georeference& place) {
  return {place.west, place.x_step, 0, place.north, 0, -place.y_step};
}

InputsSeen::InputsSeen(const Recipe& recipe) : table_(recipe.resolved()), digest_(inputs_digest(table_)) {}

bool InputsSeen::are_unchanged() const try { return inputs_digest(table_) == digest_; } catch (const Error&) {
  return false;
}

MadeTerrain::MadeTerrain(const Recipe& recipe, const RenderOptions& options)
    : inputs_(recipe),
      terrain_(std::make_shared<Terrain>(recipe.generate(options.progress))),
      recipe_(recipe.with_result(terrain_)) {
  std::ranges::for_each(terrain_->notes, options.note);
}

Value MadeTerrain::table() const {
  if (inputs_.are_unchanged()) return recipe_.resolved();
  Value table = array_record(*terrain_);
  table.set("array", as_array());
  return table;
}

Value MadeTerrain::as_array() const {
  RasterArray array{.bands = {terrain_->heights}};
  if (terrain_->cell_size) array.unit = length_name(terrain_->metres_per_unit);
  if (const auto& place = terrain_->georeference) {
    array.transform = transform_of(*place);
    array.crs = place->crs;
  }
  return array_value(std::move(array));
}

void MadeTerrain::lend_to(Scene& scene) const {
  if (scene.terrain.resolved() == recipe_.resolved()) scene.terrain = recipe_;
}

void MadeTerrain::save(const std::filesystem::path& file) const {
  const Value recipe = Value::Table{{"version", format_version}, {"terrain", table()}};
  write_height_file(file, *terrain_, provenance_text(recipe, file));
}

MadePicture::MadePicture(Scene scene, const RenderOptions& options)
    : scene_(std::move(scene)), inputs_(scene_.terrain) {
  if (scene_.image.frames > 1 || !scene_.animate.empty())
    refuse("this scene has frames, and render makes one picture. Use render_to_file, as for a .gif.");
  check_feasible(scene_, scene_.terrain.size(), WorldBuilder::Use::once);
  Terrain terrain = terrain_for(scene_, options);
  array_record_ = array_record(terrain);
  film_ = render_own(scene_, std::move(terrain), options);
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
