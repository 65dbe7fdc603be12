// Fixtures are written by GDAL's own drivers, or byte by byte, so that no reader is checked only against
// its own writer.
#pragma once

#include <gdal.h>
#include <gtest/gtest.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "scarp/core/files.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

struct RasterFixture {
  Size size{5, 3};
  std::vector<double> samples = {0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};  ///< Repeated in each band.
  GDALDataType type = GDT_Float32;
  int bands = 1;
  std::vector<double> transform;
  std::string crs;
  std::vector<const char*> options;
  std::function<void(GDALDatasetH)> adjust;
  const char* driver = nullptr;  ///< Unset, the extension picks it.
};

class HeightFile : public testing::Test {
 protected:
  std::filesystem::path make(const std::string& name, RasterFixture fixture) const {
    GDALAllRegister();
    const auto [width, height] = fixture.size;
    GDALDatasetH memory =
        GDALCreate(GDALGetDriverByName("MEM"), "", width, height, fixture.bands, fixture.type, nullptr);
    for (int band = 1; band <= fixture.bands; ++band) {
      EXPECT_EQ(GDALRasterIO(GDALGetRasterBand(memory, band), GF_Write, 0, 0, width, height,
                             fixture.samples.data(), width, height, GDT_Float64, 0, 0),
                CE_None);
    }
    if (!fixture.transform.empty()) GDALSetGeoTransform(memory, fixture.transform.data());
    if (!fixture.crs.empty()) {
      OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
      OSRSetFromUserInput(reference, fixture.crs.c_str());
      GDALSetSpatialRef(memory, reference);
      OSRRelease(reference);
    }
    if (fixture.adjust) fixture.adjust(memory);
    fixture.options.push_back(nullptr);
    const char* driver = name.ends_with(".png") ? "PNG" : (name.ends_with(".asc") ? "AAIGrid" : "GTiff");
    GDALClose(GDALCreateCopy(GDALGetDriverByName(fixture.driver ? fixture.driver : driver),
                             (folder / name).c_str(), memory, 0, const_cast<char**>(fixture.options.data()),
                             nullptr, nullptr));
    GDALClose(memory);
    return folder / name;
  }

  std::filesystem::path bytes(const std::string& name, std::string_view content) const {
    write_file(folder / name, content);
    return folder / name;
  }

  Scratch folder;
};

inline std::string npy(const std::string& type, const std::string& by_columns, const std::string& shape) {
  const std::string dictionary =
      "{'descr': '" + type + "', 'fortran_order': " + by_columns + ", 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' + dictionary;
}

inline CellSize cell_of(const std::filesystem::path& file) {
  return read_height_file(file).cell_size.value_or(CellSize{0, 0});
}

/// Cells of 30 m in UTM.
inline const std::vector<double> survey_grid = {5e5, 30, 0, 4e6, 0, -30};

/// Each sample is `height` of its column and row.
inline RasterFixture raster_of(Size size, const std::function<double(int, int)>& height,
                               const std::vector<double>& transform = survey_grid,
                               const std::string& crs = "EPSG:32632") {
  RasterFixture fixture{.size = size, .samples = {}, .transform = transform, .crs = crs};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) fixture.samples.push_back(height(x, y));
  }
  return fixture;
}

inline long holes_in(const Terrain& terrain) {
  return std::ranges::count_if(terrain.heights.values(), [](float height) { return std::isnan(height); });
}

inline bool has_note(const Terrain& terrain, std::string_view phrase) {
  return std::ranges::any_of(terrain.notes,
                             [&](const std::string& note) { return note.find(phrase) != std::string::npos; });
}

}  // namespace scarp::test
