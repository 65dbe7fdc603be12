#include "scarp/python/native/crossing.hpp"

#include <pybind11/stl.h>

#include <cstring>

#include "scarp/core/held_file.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/toml.hpp"

namespace scarp::python {
namespace {

std::vector<Grid<float>> bands_of(const py::buffer_info& buffer, std::array<int, 3> dimensions) {
  if (buffer.format != "f") fail("samples must cross as 32-bit floats");
  const auto [band_axis, rows, columns] = dimensions;
  const Size size{static_cast<int>(buffer.shape[columns]), static_cast<int>(buffer.shape[rows])};
  const py::ssize_t step = buffer.strides[columns];
  std::vector<Grid<float>> bands(band_axis < 0 ? 1 : buffer.shape[band_axis]);
  for (py::ssize_t band = 0; band < std::ssize(bands); ++band) {
    bands[band] = Grid<float>(size);
    const char* first =
        static_cast<const char*>(buffer.ptr) + (band == 0 ? 0 : band * buffer.strides[band_axis]);
    for (int y = 0; y < size.height; ++y) {
      const char* row = first + y * buffer.strides[rows];
      for (int x = 0; x < size.width; ++x) std::memcpy(&bands[band](x, y), row + x * step, sizeof(float));
    }
  }
  return bands;
}

}  // namespace

py::str to_python(std::string_view text) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeFSDefaultAndSize(text.data(), std::ssize(text)));
}

py::object to_python(const Value& value) {
  if (const auto* table = value.as<Value::Table>()) {
    py::dict entries;
    for (const auto& [key, member] : *table) entries[to_python(std::string_view(key))] = to_python(member);
    return entries;
  }
  if (const auto* array = value.as<Value::Array>()) {
    py::list elements;
    for (const Value& element : *array) elements.append(to_python(element));
    return elements;
  }
  if (const auto* on = value.as<bool>()) return py::bool_(*on);
  if (const auto* whole = value.as<std::int64_t>()) return py::int_(*whole);
  if (const auto* number = value.as<double>()) return py::float_(*number);
  const auto* path = value.as<std::filesystem::path>();
  if (!path) return to_python(std::string_view(*value.as<std::string>()));
  // A path that was typed from the working folder comes back as typed, so a printed recipe shows no more.
  const bool is_from_here = untyped_part(*path) == std::filesystem::current_path() / "";
  return to_python(std::string_view((is_from_here ? typed_part(*path) : unmarked(*path)).native()));
}

Value to_value(py::handle object) {
  if (py::isinstance<py::dict>(object)) {
    Value::Table table;
    for (const auto& [key, member] : object.cast<py::dict>())
      table.push_back({key.cast<std::string>(), to_value(member)});
    return table;
  }
  if (py::isinstance<py::list>(object)) {
    Value::Array array;
    for (const py::handle element : object) array.push_back(to_value(element));
    return array;
  }
  if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
  if (py::isinstance<py::int_>(object)) return object.cast<std::int64_t>();
  if (py::isinstance<py::float_>(object)) return object.cast<double>();
  if (py::isinstance<py::bytes>(object)) return object.cast<std::string>();
  if (py::isinstance<HeldFile>(object)) return object.cast<const HeldFile&>().name();
  return object.cast<Value>();
}

py::list to_python(const std::vector<ParameterInfo>& parameters) {
  py::list described;
  for (const auto& [name, help, allowed, value] : parameters) {
    described.append(py::dict(py::arg("name") = name, py::arg("help") = help, py::arg("takes") = allowed.text,
                              py::arg("choices") = allowed.names,
                              py::arg("default") = value ? to_python(*value) : py::none()));
  }
  return described;
}

py::buffer_info Samples::buffer() const {
  std::vector<py::ssize_t> strides(shape.size(), item_size);
  for (std::size_t axis = shape.size() - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * shape[axis];
  return {const_cast<void*>(first), item_size, format, std::ssize(shape), shape, strides, true};
}

Value crossed_array(const py::buffer& samples, const std::optional<py::buffer>& mask,
                    const std::vector<AxisLabels>& labels, std::vector<Attributes> attributes,
                    Palette palette, std::optional<GeoTransform> transform, std::string crs,
                    std::vector<ControlPoint> control_points, std::optional<std::array<double, 4>> bounds) {
  const py::buffer_info buffer = samples.request();
  std::vector<ArrayAxis> axes(buffer.ndim);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    axes[i].length = static_cast<int>(buffer.shape[i]);
    if (i < labels.size()) std::tie(axes[i].name, axes[i].coordinates, axes[i].attributes) = labels[i];
  }
  RasterArray array{.transform = transform,
                    .crs = std::move(crs),
                    .attributes = std::move(attributes),
                    .palette = std::move(palette),
                    .control_points = std::move(control_points),
                    .axes = raster_axes(axes)};
  array.bands = bands_of(buffer, raster_dimensions(axes));
  if (mask) array.masks = bands_of(mask->request(), raster_dimensions(axes));
  if (bounds) array.bounds = {(*bounds)[0], (*bounds)[1], (*bounds)[2], (*bounds)[3]};
  return array_value(std::move(array));
}

}  // namespace scarp::python
