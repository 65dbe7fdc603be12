// GDAL reads a netCDF variable's samples and coordinate system. Its axes are taken here, as an xarray's are:
// the driver takes the last for x whatever it is, and turns the rows over by a guess.
#include <cpl_conv.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal_priv.h>

#include <algorithm>
#include <utility>

#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

/// Those of a file that has several.
std::vector<std::string> variables_of(GDALDatasetH dataset) {
  std::vector<std::string> names;
  CSLConstList items = GDALGetMetadata(dataset, "SUBDATASETS");
  while (const char* item =
             CSLFetchNameValue(items, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    const std::string_view name = item;
    names.emplace_back(name.substr(name.rfind(':') + 1));
  }
  return names;
}

Attributes attributes_of(const GDALMDArray& variable) {
  Attributes attributes;
  for (const auto& each : variable.GetAttributes()) {
    if (const char* text = each->ReadAsString()) attributes[each->GetName()] = text;
  }
  if (!variable.GetUnit().empty()) attributes["units"] = variable.GetUnit();
  return attributes;
}

ArrayAxis axis_of(const GDALDimension& dimension) {
  ArrayAxis axis{static_cast<int>(dimension.GetSize()), dimension.GetName()};
  const auto variable = dimension.GetIndexingVariable();
  if (!variable || variable->GetDimensionCount() != 1 || variable->GetName() != axis.name) return axis;
  axis.attributes = attributes_of(*variable);
  axis.coordinates.resize(axis.length);
  const GUInt64 first = 0;
  const std::size_t count = axis.coordinates.size();
  if (!variable->Read(&first, &count, nullptr, nullptr, GDALExtendedDataType::Create(GDT_Float64),
                      axis.coordinates.data()))
    axis.coordinates.clear();
  for (double& centre : axis.coordinates) centre = variable->GetOffset() + variable->GetScale() * centre;
  return axis;
}

/// Null if the file has none of that name or path.
std::shared_ptr<GDALMDArray> variable_in(GDALDatasetH file, const std::string& name) {
  const auto root = file ? GDALDataset::FromHandle(file)->GetRootGroup() : nullptr;
  return root && !name.empty() ? root->ResolveMDArray(name, "") : nullptr;
}

/// Its first and last value.
std::string ends_of(const GDALMDArray& variable) {
  std::vector<GUInt64> index(variable.GetDimensionCount());
  const std::vector<std::size_t> one(index.size(), 1);
  std::array<double, 2> ends{};
  for (double& end : ends) {
    variable.Read(index.data(), one.data(), nullptr, nullptr, GDALExtendedDataType::Create(GDT_Float64),
                  &end);
    std::ranges::transform(variable.GetDimensions(), index.begin(),
                           [](const auto& axis) { return axis->GetSize() - 1; });
  }
  return fmt::format("{} {}", ends[0], ends[1]);
}

bool holds_coordinates(const std::string& variable) {
  return is_horizontal({.name = variable}) || variable.ends_with("_bnds") || variable.ends_with("_bounds");
}

}  // namespace

Raster open_netcdf(const std::filesystem::path& file, const HeightFileOptions& options) {
  const CPLConfigOptionSetter as_stored("GDAL_NETCDF_BOTTOMUP", "NO", false);
  const auto dataset = std::make_shared<LocalDataset>(file, GeoData::raster);
  refuse_if_cut_short(file, *dataset);
  const char* drivers[] = {"netCDF", nullptr};
  const DatasetHandle arrays(
      GDALOpenEx(GDALGetDescription(dataset->get()), GDAL_OF_MULTIDIM_RASTER, drivers, nullptr, nullptr));
  const std::vector<std::string> names = variables_of(dataset->get());
  std::vector<std::string> data = names;
  std::erase_if(data, holds_coordinates);
  const bool has_choice = names.size() > 1 && (options.band || data.size() != 1);
  std::string name;
  if (!has_choice && !names.empty()) dataset->open_variable(name = (data.empty() ? names : data).front());
  if (has_choice) {
    const auto index = options.band ? find_band(names, *options.band) : band_named_as_heights(names);
    if (!index) refuse(fmt::format("its variables are {}. Choose one with band.", list_bands(names)));
    dataset->open_variable(name = names[*index]);
  }
  Raster raster = raster_in(dataset);
  if (raster.bands.empty()) return raster;
  if (has_choice) raster.variables = names;
  if (name.empty())
    name = GDALGetMetadataItem(GDALGetRasterBand(dataset->get(), 1), "NETCDF_VARNAME", nullptr);
  const auto variable = variable_in(arrays.get(), name);
  if (!variable) refuse(fmt::format("its variable {} cannot be read{}", name, dataset->session().detail()));

  std::vector<ArrayAxis> axes;
  for (const auto& dimension : variable->GetDimensions()) axes.push_back(axis_of(*dimension));
  // Every dimension before the last two makes bands.
  const auto last = std::span(axes).last(std::min<std::size_t>(axes.size(), 2));
  std::array<ArrayAxis, 3> chosen = raster_axes(last);
  for (const ArrayAxis& axis : std::span(axes).first(axes.size() - last.size())) {
    if (is_horizontal(axis) && !(is_horizontal(last[0]) && is_horizontal(last[1])))
      refuse(fmt::format("its dimension {} must be one of the last two; reorder them, as ncpdq does",
                         axis.name));
    if (axis.length > 1) chosen[0] = axis;
  }
  if (raster_dimensions(last)[1] == 1) transpose(raster);

  const bool had_place = std::exchange(raster.transform, std::nullopt).has_value();
  if (had_place && !raster.record) apply_projection_file(file, raster);
  Attributes attributes = attributes_of(*variable);
  const auto mapping = variable_in(arrays.get(), attribute(attributes, "grid_mapping"));
  if (mapping) attributes["GeoTransform"] = attribute(attributes_of(*mapping), "GeoTransform");
  const CPLStringList others(CSLTokenizeString(attribute(attributes, "coordinates").c_str()));
  for (const std::string other : std::span(others.List(), others.size())) {
    if (const auto values = variable_in(arrays.get(), other); values && values->GetDimensionCount() > 0)
      attributes["coordinates." + other] = ends_of(*values);
  }
  apply_axes(raster, chosen, attributes);
  // GDAL writes a raster from its last row, even one with no place.
  if (chosen[1].coordinates.empty() && others.empty() &&
      GDALGetMetadataItem(dataset->get(), "NC_GLOBAL#GDAL", nullptr)) {
    const auto transform = raster.transform;
    flip(raster, false, true);
    raster.transform = transform;
  }
  return raster;
}

}  // namespace scarp
