#include "scarp/reports/mesh_overlays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/marks/overlays.hpp"
#include "scarp/render/render.hpp"

namespace scarp {
namespace {

// Pixels along a texture's longer side.
constexpr int overlay_side = 2048;
constexpr int most_drape_side = 8192;  // Graphics cards of every kind take this.

// Millimetres of a print. A common nozzle is 0.4 wide.
constexpr double raised_height = 0.8;
constexpr double least_raised_width = 0.8;
constexpr double least_symbol_widths = 3;
constexpr double coarsest_cell = 0.25;
constexpr double most_raised_error = 0.1;

int longer_side(Size size) { return std::max(size.width, size.height); }

/// That of the finest.
Size drape_resolution(const std::vector<DrapeSettings>& drapes, const Terrain& terrain) {
  Size finest;
  for (const auto& [source, opacity] : drapes) {
    if (source.layer) continue;
    const Size own = source.array ? resolution_on(*source.array->samples, terrain)
                                  : resolution_on(*source.file, terrain, {.band = source.band});
    finest = {std::max(finest.width, own.width), std::max(finest.height, own.height)};
  }
  return finest;
}

/// The millimetres of a cell, on a model whose longer side or diameter is `print_size`.
CellSize printed_cell(const Terrain& terrain, double print_size) {
  const auto [width, height] = terrain.heights.size();
  const CellSize cell = cell_or_nominal(terrain);
  const double across = terrain.domain == Domain::sphere
                            ? cell.east * width / std::numbers::pi
                            : std::max(cell.east * (width - 1), cell.north * (height - 1));
  return {cell.east * print_size / across, cell.north * print_size / across};
}

/// The overlays from above, on a page that spans the terrain's cells. No line is narrower than `least_width`.
Sketch overlay_sketch(const std::vector<OverlaySettings>& overlays, const MapFrame& frame, CellSize cell,
                      double least_width, std::vector<std::string>& notes) {
  Sketch sketch{.width = cell.east * frame.size().width, .height = cell.north * frame.size().height};
  const auto on_page = [&](Point at) { return Point{(at.x + 0.5) * cell.east, (at.y + 0.5) * cell.north}; };
  const auto sample_at = [&](Point at) { return Point{at.x / cell.east - 0.5, at.y / cell.north - 0.5}; };
  for (int number = 1; const OverlaySettings& settings : overlays) {
    StyledOverlay overlay(settings, frame);
    for (std::optional<MarkStyle>& style : overlay.styles) {
      if (!style) continue;
      if (style->width > 0) style->width = std::max(style->width, least_width);
      style->size = std::max(style->size, least_symbol_widths * least_width);
    }
    const double pixel = std::max(sketch.width, sketch.height) / overlay_side;
    for (Sketch::Lines& fill : area_fills(overlay, sketch.page(), pixel, sample_at))
      sketch.shape(std::move(fill.lines), fill.pen);
    for (Sketch::Lines& stroke : strokes_by_pen(overlay)) {
      for (Polyline& line : stroke.lines) std::ranges::transform(line, line.begin(), on_page);
      sketch.lines(std::move(stroke.lines), stroke.pen);
    }
    std::multimap<double, std::pair<Point, MarkStyle>, std::greater<>> symbols;
    for (std::size_t i = 0; const std::optional<MarkStyle>& style : overlay.styles) {
      for (const Point at : overlay.found.features[i++].points) {
        if (style) symbols.emplace(style->size, std::pair(on_page(at), *style));
      }
    }
    for (const auto& [size, symbol] : symbols) overlay.draw_symbol(sketch, symbol.first, symbol.second);
    for (const std::string& note : overlay.found.notes)
      notes.push_back(fmt::format("Overlay {} {}", number, note));
    ++number;
  }
  return sketch;
}

/// With `factor` cells each way in the place of one. A plane keeps its samples, and a sphere its edges.
Terrain subdivided(const Terrain& terrain, int factor) {
  const Grid<float>& coarse = terrain.heights;
  const bool is_sphere = terrain.domain == Domain::sphere;
  const int shared = is_sphere ? 0 : factor - 1;
  const Size size{coarse.width() * factor - shared, coarse.height() * factor - shared};
  require_memory(2.0 * sizeof(Rgba) * static_cast<double>(size.area()), "its overlays");
  Terrain fine{.heights = resampled(coarse, terrain.domain, size), .domain = terrain.domain};
  // A sphere with no size takes one from its heights.
  if (const CellSize cell = cell_or_nominal(terrain); terrain.cell_size || !is_sphere)
    fine.cell_size = {cell.east / factor, cell.north / factor};
  return fine;
}

}  // namespace

Image mesh_texture(const Scene& scene, const Terrain& terrain, std::vector<std::string>& notes) {
  const Size samples = terrain.heights.size();
  const Sketch marks = overlay_sketch(scene.overlays, MapFrame(terrain),
                                      printed_cell(terrain, MeshOptions().print_size), 0, notes);
  const Size drape = drape_resolution(scene.drapes, terrain);
  const double least_scale =
      std::max(1.0, scene.overlays.empty() ? 0 : 1.0 * overlay_side / longer_side(samples));
  const auto side = [&](int count, int draped) {
    const auto least = static_cast<int>(std::lround(count * least_scale));
    return std::max(least, std::min(draped, most_drape_side));
  };
  const Size size{side(samples.width, drape.width), side(samples.height, drape.height)};
  if (drape.width > size.width || drape.height > size.height) {
    notes.push_back(
        fmt::format("The drape has {}x{} pixels on this terrain, and its texture is reduced to {}x{}.",
                    drape.width, drape.height, size.width, size.height));
  }
  Image texture = ground_picture(scene, terrain, size);
  paint(marks, texture);
  return texture;
}

Terrain with_raised_overlays(const Scene& scene, const Terrain& terrain, MeshOptions& mesh,
                             std::vector<std::string>& notes) {
  if (mesh.exaggeration == 0) refuse("overlays cannot be raised on a model with no exaggeration");
  const CellSize cell = printed_cell(terrain, mesh.print_size);
  const auto factor = static_cast<int>(
      std::bit_ceil(static_cast<unsigned>(std::ceil(std::max(cell.east, cell.north) / coarsest_cell))));
  Terrain raised = subdivided(terrain, factor);

  // A plane's finer cells stop short of the edges of its own.
  const double margin = terrain.domain == Domain::sphere ? 0 : 0.5 - 0.5 / factor;
  const auto marks = std::make_shared<const Sketch>(
      overlay_sketch(scene.overlays, MapFrame(terrain), cell, least_raised_width, notes));
  Sketch page{.width = marks->width - 2 * margin * cell.east,
              .height = marks->height - 2 * margin * cell.north};
  page.inset({-margin * cell.east, -margin * cell.north, page.width + margin * cell.east,
              page.height + margin * cell.north},
             marks);
  Image cover(raised.heights.size(), {0, 0, 0, 0});
  paint(page, cover);

  const double millimetre = cell_or_nominal(terrain).east / cell.east / mesh.exaggeration;  // As a height.
  for (std::size_t i = 0; i < cover.values().size(); ++i)
    raised.heights.values()[i] += static_cast<float>(cover.values()[i].alpha * raised_height * millimetre);
  if (!mesh.max_error) mesh.max_error = std::min(mesh_error(terrain, mesh), most_raised_error * millimetre);
  return raised;
}

}  // namespace scarp
