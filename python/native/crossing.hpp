// What crosses between Python and the libraries: text, settings and samples. Samples cross by the buffer
// protocol, which ties the module to no version of NumPy.
#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <vector>

#include "scarp/core/parameters.hpp"
#include "scarp/core/raster_array.hpp"

namespace scarp::python {

namespace py = pybind11;

/// Bytes that are not UTF-8, as in a file's name, are kept as `os.fsdecode` keeps them.
py::str to_python(std::string_view text);

/// A path comes as text, and an array as its digest.
py::object to_python(const Value& value);

/// From dictionaries, lists, `bool`, `int`, `float`, `bytes` for text, `HeldFile`s and `Value`s.
Value to_value(py::handle object);

/// A list of dictionaries, each with `name`, `help`, `takes`, `choices` and `default`.
py::list to_python(const std::vector<ParameterInfo>& parameters);

/// Samples in rows, columns and perhaps channels, which Python may read and not change.
struct Samples {
  std::shared_ptr<const void> owner;
  const void* first = nullptr;
  std::string format;
  py::ssize_t item_size = 0;
  std::vector<py::ssize_t> shape;

  /// `Channel` is the type of each number in a `T`.
  template <class Channel, class T>
  static Samples of(std::shared_ptr<const void> owner, const Grid<T>& grid) {
    Samples samples{std::move(owner),
                    grid.values().data(),
                    py::format_descriptor<Channel>::format(),
                    sizeof(Channel),
                    {grid.height(), grid.width()}};
    if constexpr (!std::is_same_v<T, Channel>) samples.shape.push_back(sizeof(T) / sizeof(Channel));
    return samples;
  }

  template <class Channel, class T>
  static Samples owning(Grid<T> grid) {
    const auto kept = std::make_shared<const Grid<T>>(std::move(grid));
    return of<Channel>(kept, *kept);
  }

  py::buffer_info buffer() const;
};

/// An axis's name, coordinates and attributes.
using AxisLabels = std::tuple<std::string, std::vector<double>, Attributes>;

/// Copies a buffer of 32-bit floats of any shape, with its mask, and what it says of itself. `labels` are for
/// each axis or for none.
Value crossed_array(const py::buffer& samples, const std::optional<py::buffer>& mask,
                    const std::vector<AxisLabels>& labels, std::vector<Attributes> attributes,
                    Palette palette, std::optional<GeoTransform> transform, std::string crs,
                    std::vector<ControlPoint> control_points, std::optional<std::array<double, 4>> bounds);

}  // namespace scarp::python
