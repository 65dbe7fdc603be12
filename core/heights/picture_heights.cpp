// Heights as grey pictures. They are the stored samples: no gamma, colour profile or alpha applies.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// The third number of a PGM's header. OpenImageIO stretches samples by it and does not pass it on.
int pgm_maximum(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  in.ignore(2);
  int number = 0;
  for (int field = 0; field < 3; ++field) {
    while ((in >> std::ws).peek() == '#') in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    if (!(in >> number)) refuse("its header gives no maximum value");
  }
  return number;
}

/// Without this, a file of a few bytes could cost gigabytes before its end was met.
void require_enough_bytes(const fs::path& file, Size size) {
  if (extension_of(file) == ".exr") return;  // Its codecs have no bound.
  // Deflate shrinks by at most 1032, and a sample may be one bit.
  const std::size_t samples_per_byte = extension_of(file) == ".png" ? 8 * 1032 : 8;
  if (size.area() / samples_per_byte > fs::file_size(file)) {
    refuse(fmt::format("it is truncated: {} bytes cannot hold its {}×{} samples", fs::file_size(file),
                       size.width, size.height));
  }
}

Grid<float> read_grey(RasterReader& reader) {
  Grid<float> grey(reader.header().size);
  if (reader.header().channels < 3) {
    reader.read(1, 1, grey.values().data());
    return grey;
  }
  Grid<std::array<float, 3>> colours(grey.size());
  reader.read(3, 3, colours(0, 0).data());
  for (int y = 0; y < grey.height(); ++y) {
    for (int x = 0; x < grey.width(); ++x) {
      const auto [red, green, blue] = colours(x, y);
      if (!std::isnan(red) && (red != green || red != blue)) refuse_colour(x, y);
      grey(x, y) = red;
    }
  }
  return grey;
}

/// From 0…1 back to the whole numbers in the file.
void restore_levels(Grid<float>& samples, int top_of_type, int top_of_file) {
  const double unstretch = static_cast<double>(top_of_file) / top_of_type;
  parallel_for(samples.height(), [&](int y) {
    // The stretch rounded down.
    for (float& sample : samples.row(y)) {
      sample = static_cast<float>(std::ceil(std::rint(sample * top_of_type) * unstretch - 1e-6) + 0.0);
    }
  });
}

void write_grey(const fs::path& file, const Terrain& terrain, SampleType type, const HeightNotes& notes,
                const std::string& description, const RowSource& rows) {
  const RasterHeader header{terrain.heights.size(),
                            1,
                            type,
                            {{description_attribute, description}, {notes_attribute, to_text(notes)}}};
  write_raster(file, header, {}, [&](int) { return rows; });
}

}  // namespace

StoredHeights read_picture_heights(const fs::path& file, const HeightFileOptions&, Wanted wanted) {
  RasterReader reader(file);
  const RasterHeader& header = reader.header();
  require_room(header.size, header.channels < 3 ? 6 : 22);
  require_enough_bytes(file, header.size);
  StoredHeights stored{header.size};
  if (header.texts.contains(notes_attribute)) stored.notes = parse_notes(header.texts.at(notes_attribute));
  if (wanted == Wanted::header) return stored;

  stored.samples = read_grey(reader);
  if (header.type == SampleType::float32) return stored;
  const int top = header.type == SampleType::uint8 ? 255 : 65535;
  restore_levels(stored.samples, top, extension_of(file) == ".pgm" ? pgm_maximum(file) : top);
  if (const auto& notes = stored.notes; notes && notes->low && notes->high) {
    stored.scale = (*notes->high - *notes->low) / (top - notes->low_level);
    stored.offset = *notes->low - stored.scale * notes->low_level;
    if (notes->low_level == 1) stored.nodata = 0;
  }
  return stored;
}

void write_exr_heights(const fs::path& file, const Terrain& terrain, const std::string& description) {
  write_grey(file, terrain, SampleType::float32, notes_on(terrain), description, [&](int y, void* samples) {
    std::ranges::copy(terrain.heights.row(y), static_cast<float*>(samples));
  });
}

void write_png_heights(const fs::path& file, const Terrain& terrain, const std::string& description) {
  const HeightRange range = height_range(terrain.heights);
  HeightNotes notes = notes_on(terrain);
  notes.low = range.min;
  notes.high = range.max;
  notes.low_level = has_holes(terrain) ? 1 : 0;
  write_grey(file, terrain, SampleType::uint16, notes, description, [&](int y, void* samples) {
    std::ranges::transform(terrain.heights.row(y), static_cast<std::uint16_t*>(samples),
                           [&](float height) { return sixteen_bit_level(height, range, notes.low_level); });
  });
}

}  // namespace scarp
