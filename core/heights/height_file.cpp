#include "scarp/core/height_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/holes.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/text_heights.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view ending;
  StoredHeights (*read)(const fs::path&, const HeightFileOptions&, Wanted) = nullptr;
  HeightWriter* write = nullptr;
};

constexpr Format formats[] = {
    {".exr", read_picture_heights, write_exr_heights},
    {".tif", read_elevation, write_geotiff},
    {".tiff", read_elevation, write_geotiff},
    {".png", read_picture_heights, write_png_heights},
    {".pfm", read_picture_heights, write_pfm},
    {".pgm", read_picture_heights},
    {".hgt", read_elevation},
    {".hgt.zip", read_elevation},
    {".asc", read_text_heights, write_esri_grid},
    {".csv", read_text_heights, write_csv},
    {".txt", read_text_heights, write_csv},
    {".tsv", read_text_heights},
    {".dat", read_text_heights},
    {".npy", read_npy, write_npy},
    {".raw", read_raw, write_raw},
    {".r16", read_raw, write_raw},
    {".obj", nullptr, write_obj},
    {".ply", nullptr, write_ply},
};

Format format_of(const fs::path& file) {
  std::string ending = extension_of(file);
  if (ending == ".zip") ending.insert(0, extension_of(file.stem()));
  const auto* found = std::ranges::find(formats, ending, &Format::ending);
  return found == std::end(formats) ? Format() : *found;
}

template <class Function>
std::string endings_with(Function Format::*ability) {
  std::vector<std::string> endings;
  for (const Format& format : formats) {
    if (format.*ability) endings.emplace_back(format.ending);
  }
  return list_alternatives(endings);
}

StoredHeights read_stored(const fs::path& file, const HeightFileOptions& options, Wanted wanted) {
  if (!has_height_extension(file)) refuse("a height file's name ends in " + endings_with(&Format::read));
  if (fs::is_empty(file)) refuse("it is empty");
  return format_of(file).read(file, options, wanted);
}

bool is_mapped_globe(const StoredHeights& stored) {
  return stored.placement && covers_the_globe(*stored.placement, stored.size);
}

Domain domain_of(const StoredHeights& stored, const HeightFileOptions& options) {
  const auto [width, height] = stored.size;
  const bool is_two_to_one = std::abs(width - 2 * height) <= 1;
  if (options.domain == Domain::sphere && !is_two_to_one && !is_mapped_globe(stored)) {
    refuse(fmt::format("a sphere is twice as wide as it is high, but this is {}×{}", width, height));
  }
  const bool noted =
      stored.notes && stored.notes->domain == Domain::sphere && !stored.placement && is_two_to_one;
  return options.domain.value_or(noted || is_mapped_globe(stored) ? Domain::sphere : Domain::plane);
}

void samples_to_heights(StoredHeights& stored, const HeightFileOptions& options) {
  // Many files mark voids with the largest float and do not say so.
  constexpr float beyond_any_height = 3e38f;
  const float declared = to_sample(stored.nodata.value_or(NAN));
  const float given = to_sample(options.nodata.value_or(NAN));
  const double scale = stored.scale * options.height_scale;
  const double offset = stored.offset * options.height_scale;
  const bool is_scaled = scale != 1 || offset != 0;
  parallel_for(stored.size.height, [&](int y) {
    for (float& sample : stored.samples.row(y)) {
      if (sample == declared || sample == given || std::abs(sample) > beyond_any_height) sample = NAN;
      if (is_scaled) sample = to_sample(offset + scale * sample);
    }
  });
}

/// The cell size that the file itself gives, in the unit of its heights. `stored` is north-up.
std::optional<CellSize> stored_cell_size(const StoredHeights& stored, double metres_per_unit) {
  if (stored.notes && !(stored.notes->cell_size && stored.placement)) return stored.notes->cell_size;
  if (!stored.placement) return std::nullopt;
  const CellSize cell = ground_cell(*stored.placement, stored.samples);
  // Unstated units are taken to be those of the heights.
  const double unit = stored.placement->units == Placement::Units::unstated ? 1 : metres_per_unit;
  const Codec<CellSize> codec = cell_size_codec();
  const auto checked = codec.decode(Value::Array{cell.east / unit, cell.north / unit});
  if (!checked)
    refuse(fmt::format("its cells measure {} by {}; give a true cell-size", cell.east, cell.north));
  return checked;
}

Terrain to_terrain(StoredHeights stored, const HeightFileOptions& options) {
  Terrain terrain{.domain = domain_of(stored, options)};
  samples_to_heights(stored, options);
  height_range(stored.samples);  // Refuses a grid of nothing but holes.
  if (stored.placement) turn_north_up(stored.samples, *stored.placement);
  if (options.height_scale == 1) {
    terrain.metres_per_unit = stored.notes ? stored.notes->metres_per_unit : stored.metres_per_unit;
  }
  terrain.cell_size =
      options.cell_size ? options.cell_size : stored_cell_size(stored, terrain.metres_per_unit);
  if (stored.notes && stored.notes->sea_level) {
    terrain.sea_level = to_sample(*stored.notes->sea_level * options.height_scale);
  }
  if (const auto& at = stored.placement; at && terrain.domain == Domain::plane) {
    terrain.georeference = {at->x,       at->y,   at->x_step,
                            -at->y_step, at->crs, at->units == Placement::Units::degrees};
  }
  terrain.heights = std::move(stored.samples);
  if (options.holes == Holes::fill) {
    require_room(stored.size, 12);
    fill_holes(terrain.heights, terrain.domain);
  }
  if (terrain.domain == Domain::sphere) {
    const Placement globe = whole_globe(stored.size);
    terrain.heights = onto_sphere(std::move(terrain.heights),
                                  is_mapped_globe(stored) ? stored.placement.value_or(globe) : globe);
    height_range(terrain.heights);
  }
  return terrain;
}

HeightFileInfo probe(const fs::path& file, const HeightFileOptions& options) {
  const StoredHeights stored = read_stored(file, options, Wanted::header);
  const Domain domain = domain_of(stored, options);
  return {domain == Domain::sphere ? sphere_size(stored.size) : stored.size, domain};
}

/// A matrix has no header, so probing it means parsing it, and a study asks several times for each figure.
HeightFileInfo probe_once(const fs::path& file, HeightFileOptions options) {
  static std::mutex mutex;
  static std::map<std::string, HeightFileInfo> known;
  const std::string key = fmt::format("{} {} {} {}", fs::absolute(file).string(), fs::file_size(file),
                                      fs::last_write_time(file).time_since_epoch().count(),
                                      to_inline_toml(parameters_of(options).write()));
  const std::lock_guard lock(mutex);
  if (!known.contains(key)) known.emplace(key, probe(file, options));
  return known.at(key);
}

}  // namespace

Codec<Domain> domain_codec() { return takes::choice<Domain>({"plane", "sphere"}); }

void HeightFileOptions::declare(Parameters& p) {
  p.add("nodata", nodata, takes::number(-1e39, 1e39),
        "A stored value that marks a hole, besides the file's own.");
  p.add("holes", holes, takes::choice<Holes>({"keep", "fill"}),
        "Whether to leave holes open or fill them smoothly.");
  p.add("height-scale", height_scale, takes::number(1e-9, 1e9),
        "Multiplies the heights, to make them metres.");
  p.add("cell-size", cell_size, cell_size_codec(), "Metres between samples. Unset, it is the file's own.");
  p.add("domain", domain, domain_codec(),
        "Unset, a raster of the whole Earth is a sphere and any other a plane.");
  p.add("labels", labels, takes::choice<Labels>({"none", "top", "left", "both"}),
        "The sides of a text matrix that hold labels. Unset, they are recognised.");
  p.add("raw-size", raw_size, takes::size(1, max_raster_side, Unit::samples), "The size of a raw file.");
  p.add("byte-order", byte_order, takes::choice<ByteOrder>({"little", "big"}),
        "The byte order of a raw file.");
}

bool has_height_extension(const fs::path& file) { return format_of(file).read != nullptr; }

HeightFileInfo probe_height_file(const fs::path& file, const HeightFileOptions& options) {
  // A small file may be rewritten within one tick of the clock that dates it.
  constexpr std::uintmax_t small_file = 1 << 16;
  return reading(file, [&] {
    return fs::file_size(file) > small_file ? probe_once(file, options) : probe(file, options);
  });
}

Terrain read_height_file(const fs::path& file, const HeightFileOptions& options) {
  return reading(file, [&] { return to_terrain(read_stored(file, options, Wanted::samples), options); });
}

void require_height_output(const fs::path& file) {
  if (format_of(file).write) return;
  refuse(fmt::format("cannot write {}: a height file's name ends in {}", file.string(),
                     endings_with(&Format::write)));
}

void write_height_file(const fs::path& file, const Terrain& terrain, const std::string& description) {
  require_height_output(file);
  format_of(file).write(file, terrain, description);
}

}  // namespace scarp
