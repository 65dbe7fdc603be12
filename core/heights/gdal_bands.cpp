#include "scarp/core/heights/gdal_bands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// About as many samples are read at a time, or GDAL's cache would hold a second copy of them all.
constexpr int samples_at_once = 1 << 21;

const char* structure_item(GDALMajorObjectH object, const char* name) {
  return GDALGetMetadataItem(object, name, "IMAGE_STRUCTURE");
}

Grid<float> read_window(const LocalDataset& dataset, GDALRasterBandH band, SampleWindow window) {
  const GdalSession session;
  const auto [width, height] = window.size;
  Grid<float> samples(window.size);
  int block_width = 0;
  int block_rows = 0;
  GDALGetBlockSize(band, &block_width, &block_rows);
  const int step = block_rows * std::max(1, samples_at_once / std::max(width, block_width) / block_rows);
  for (int top = 0, rows = 0; top < height; top += rows) {
    stop_if_asked();
    rows = std::min(step - (window.top + top) % step, height - top);
    if (GDALRasterIO(band, GF_Read, window.left, window.top + top, width, rows, &samples(0, top), width, rows,
                     GDT_Float32, 0, 0) != CE_None ||
        session.failed()) {
      refuse("it is truncated or damaged" + session.detail());
    }
    GDALFlushRasterCache(band);
    GDALFlushCache(dataset.get());
  }
  return samples;
}

SampleReader band_reader(const std::shared_ptr<LocalDataset>& dataset, GDALRasterBandH band) {
  if (GDALDataTypeIsComplex(GDALGetRasterDataType(band)) != 0) refuse("it holds complex numbers");
  return [=](SampleWindow window) {
    Grid<float> samples = read_window(*dataset, band, window);
    // Before version 3.7 GDAL hands signed bytes over as unsigned.
    if (GDALGetRasterDataType(band) == GDT_Byte && structure_item(band, "PIXELTYPE")) {
      for (float& sample : samples.values()) sample -= sample > INT8_MAX ? 256.0F : 0.0F;
    }
    // A grey PNG of fewer than 8 bits spans 0 to 255, as other readers of pictures have it.
    const char* bits = structure_item(band, "NBITS");
    if (bits && dataset->driver() == "PNG" && !GDALGetRasterColorTable(band)) {
      const float factor = UINT8_MAX / static_cast<float>((1 << std::stoi(bits)) - 1);
      for (float& sample : samples.values()) sample *= factor;
    }
    if ((GDALGetMaskFlags(band) & (GMF_ALL_VALID | GMF_ALPHA)) == 0 && GDALGetMaskFlags(band) != GMF_NODATA) {
      const Grid<float> valid = read_window(*dataset, GDALGetMaskBand(band), window);
      std::ranges::transform(samples.values(), valid.values(), samples.values().begin(),
                             [](float sample, float mask) { return mask > 0 ? sample : NAN; });
    }
    return samples;
  };
}

std::vector<FileChannel> palette_channels(const SampleReader& indices, GDALRasterBandH band) {
  GDALColorTableH palette = GDALGetRasterColorTable(band);
  const auto part = [&](short GDALColorEntry::*member) -> SampleReader {
    return [=](SampleWindow window) {
      Grid<float> samples = indices(window);
      for (float& sample : samples.values()) {
        const bool is_listed = sample >= 0 && sample < static_cast<float>(GDALGetColorEntryCount(palette));
        sample = is_listed ? static_cast<float>(GDALGetColorEntry(palette, static_cast<int>(sample))->*member)
                           : NAN;
      }
      return samples;
    };
  };
  return {{"red", ChannelRole::colour, part(&GDALColorEntry::c1)},
          {"green", ChannelRole::colour, part(&GDALColorEntry::c2)},
          {"blue", ChannelRole::colour, part(&GDALColorEntry::c3)},
          {"alpha", ChannelRole::alpha, part(&GDALColorEntry::c4)}};
}

ChannelRole role_of(GDALColorInterp meaning) {
  if (meaning == GCI_AlphaBand) return ChannelRole::alpha;
  return meaning >= GCI_RedBand && meaning <= GCI_BlueBand ? ChannelRole::colour : ChannelRole::value;
}

}  // namespace

std::vector<FileChannel> channels_of(const std::shared_ptr<LocalDataset>& dataset,
                                     std::optional<int> overview) {
  std::vector<FileChannel> channels;
  for (int number = 1; number <= GDALGetRasterCount(dataset->get()); ++number) {
    GDALRasterBandH band = GDALGetRasterBand(dataset->get(), number);
    GDALRasterBandH source = overview ? GDALGetOverview(band, *overview) : band;
    if (!source) refuse(fmt::format("band {} lacks an overview that the others have", number));
    const SampleReader read = band_reader(dataset, source);
    // With wider samples, a palette only suggests how to show them.
    if (GDALGetRasterColorTable(band) && GDALGetRasterDataType(band) == GDT_Byte &&
        !structure_item(dataset->get(), "MINISWHITE")) {
      return palette_channels(read, band);
    }
    const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
    std::string name = GDALGetDescription(band);
    if (const char* variable = GDALGetMetadataItem(band, "NETCDF_VARNAME", nullptr)) name = variable;
    if (name.empty() && role_of(meaning) != ChannelRole::value)
      name = GDALGetColorInterpretationName(meaning);
    channels.push_back({name, role_of(meaning), read});
  }
  return channels;
}

}  // namespace scarp
