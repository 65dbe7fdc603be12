#include "scarp/core/heights/side_files.hpp"

#include <cpl_string.h>
#include <fmt/core.h>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"
#include "scarp/core/stale_files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

std::string element(std::string_view name, const std::string& text, std::string_view attributes = "") {
  if (text.empty()) return "";
  const GdalHandle<VSIFree> escaped(CPLEscapeString(text.c_str(), -1, CPLES_XML));
  return fmt::format("<{0}{1}>{2}</{0}>\n", name, attributes, static_cast<const char*>(escaped.get()));
}

/// It says where the raster lies, so it is as private as the raster.
void write_side_file(const fs::path& side, const fs::path& raster, std::string_view text) {
  write_file(side, text);
  copy_permissions(raster, side);
}

void write_auxiliary(const fs::path& file, const std::string& dataset_elements, const BandMeaning& band) {
  std::string band_elements =
      element("UnitType", band.unit) + element("NoDataValue", band.zero_is_void ? "0" : "");
  if (band.scale != 1 || band.offset != 0)
    band_elements += fmt::format("<Offset>{}</Offset>\n<Scale>{}</Scale>\n", band.offset, band.scale);
  write_side_file(
      fs::path(file) += ".aux.xml", file,
      fmt::format("<PAMDataset>\n{}<PAMRasterBand band=\"1\">\n{}</PAMRasterBand>\n</PAMDataset>\n",
                  dataset_elements, band_elements));
}

std::string written_crs(const Terrain& terrain) {
  return written_place(terrain).value_or(Georeference()).crs;
}

/// Whether the .prj beside `grid`, or the lack of one, is already what `crs` asks for.
bool has_projection(const fs::path& grid, const std::string& crs) {
  if (!side_file(grid, ".prj") || crs.empty()) return !side_file(grid, ".prj") && crs.empty();
  Raster beside;
  reading(*side_file(grid, ".prj"), [&] { apply_projection_file(grid, beside); });
  return is_same_map(beside.crs, crs);
}

}  // namespace

std::string unit_label(const Terrain& terrain, const HeightOutput& output) {
  if (output.unit) return *output.unit;
  return terrain.cell_size || terrain.metres_per_unit != 1 ? length_name(terrain.metres_per_unit) : "";
}

void place_picture(const fs::path& file, const Terrain& terrain, const BandMeaning& band) {
  const auto place = terrain.georeference ? written_place(terrain) : std::nullopt;
  if (!place) return;
  std::string elements = element("SRS", place->crs);
  // A world file that is still there is another picture's, as a.jgw may be that of a.jpeg.
  if (const fs::path world = world_file_of(file); fs::exists(world)) {
    elements += element("GeoTransform", fmt::format("{}, {}, 0, {}, 0, {}", place->west, place->x_step,
                                                    place->north, -place->y_step));
  } else {
    write_side_file(world, file,
                    fmt::format("{}\n0\n0\n{}\n{}\n{}\n", place->x_step, -place->y_step,
                                place->west + place->x_step / 2, place->north - place->y_step / 2));
  }
  write_auxiliary(file, elements, band);
}

void require_own_projection_file(const fs::path& grid, const Terrain& terrain) {
  const auto projection = side_file(grid, ".prj");
  if (!projection) return;
  const std::optional<fs::path> owner = other_owner(*projection, grid);
  if ((!owner && fs::exists(grid)) || has_projection(grid, written_crs(terrain))) return;
  refuse(fmt::format("cannot write {}: it would {} {}{}, which is for another map. Choose another name.",
                     grid.string(), owner ? "share" : "be read with", projection->filename().string(),
                     owner ? " with " + owner->filename().string() : ""));
}

void place_text_grid(const fs::path& grid, const Terrain& terrain, const HeightOutput& output) {
  // A generated planet is known by its bounds.
  const std::string crs = terrain.georeference ? written_crs(terrain) : "";
  // A .prj that is still there is shared, and says the same.
  if (!crs.empty() && !side_file(grid, ".prj"))
    write_side_file(fs::path(grid).replace_extension(".prj"), grid, esri_wkt(crs));
  if (!terrain.georeference && !terrain.cell_size && !terrain.sea_level && terrain.domain == Domain::plane)
    return;
  const std::string record =
      element("MDI", to_text(record_of(terrain)), fmt::format(" key=\"{}\"", record_attribute));
  write_auxiliary(grid, element("SRS", crs) + "<Metadata>\n" + record + "</Metadata>\n",
                  {unit_label(terrain, output)});
}

}  // namespace scarp
