// What the files that bind the libraries share.
#pragma once

#include <pybind11/stl.h>

#include "scarp/python/native/crossing.hpp"
#include "scarp/render/scene.hpp"

namespace scarp::python {

using Unlocked = py::call_guard<py::gil_scoped_release>;

inline py::list texts(const std::vector<std::string>& all) {
  py::list list;
  for (const std::string_view text : all) list.append(to_python(text));
  return list;
}

inline Quality quality_of(const std::optional<Value>& name) {
  return name ? decode_or_refuse("quality", *name, quality_codec()) : Quality::standard;
}

/// Moves those keys of `table` that `settings` declares into it.
template <class Settings>
void take_keys(Value& table, Settings& settings) {
  const Parameters declared = parameters_of(settings);
  Value own;
  for (const ParameterInfo& info : declared.describe()) {
    if (const Value* given = table.find(info.name)) own.set(info.name, *given);
    table.erase(info.name);
  }
  declared.read(own, "");
}

/// `audit` and `creases`, and their results.
void bind_comparisons(py::module_& module);

/// For the directives of Sphinx and MkDocs.
void bind_illustrations(py::module_& module);

}  // namespace scarp::python
