// scarp._native: the libraries, as the package's Python calls them. scarp/_native.pyi lists what is here. A
// call that takes a job releases the interpreter's lock, so its arguments are all C++'s own.
#include <fmt/core.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/held_file.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/python/native/binding.hpp"
#include "scarp/python/native/crossing.hpp"
#include "scarp/python/native/job.hpp"
#include "scarp/python/native/made.hpp"
#include "scarp/reports/audit/audit.hpp"
#include "scarp/reports/conversion.hpp"
#include "scarp/reports/creases/comparison.hpp"
#include "scarp/reports/gallery.hpp"
#include "scarp/reports/measurement.hpp"
#include "scarp/reports/profile_table.hpp"

namespace scarp::python {
namespace {

namespace fs = std::filesystem;

using TerrainPointer = std::shared_ptr<MadeTerrain>;
using PicturePointer = std::shared_ptr<MadePicture>;

constexpr double crossing_bytes = 12;  // A sample: as a float in Python, in the array, and in the terrain.

template <class Settings>
py::list keys_of() {
  Settings settings;
  return to_python(parameters_of(settings).describe());
}

void bind_errors(py::module_& module) {
  static const py::handle error = PyErr_NewExceptionWithDoc(
      "scarp.Error", "Bad input, or work that failed. The message names the cause.", nullptr, nullptr);
  module.attr("Error") = error;
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Stopped&) {
      PyErr_SetString(error.ptr(), "the work was stopped");
    } catch (const py::builtin_exception&) {
      throw;
    } catch (const std::runtime_error& failure) {
      PyErr_SetObject(error.ptr(), to_python(std::string_view(failure.what())).ptr());
    }
  });
}

void bind_plumbing(py::module_& module) {
  // A held file lasts as long as the Python objects of the settings and the request that name it.
  py::class_<HeldFile>(module, "HeldFile").def(py::init<std::string, std::string_view>());
  py::class_<Value>(module, "Value", py::module_local())
      .def(py::init([](const py::object& plain) { return to_value(plain); }), py::keep_alive<1, 2>())
      .def("plain", [](const Value& value) { return to_python(value); });
  py::class_<Samples>(module, "Samples", py::buffer_protocol()).def_buffer(&Samples::buffer);
  py::class_<Job>(module, "Job")
      .def(py::init([](const std::optional<Value>& threads) {
        return std::make_unique<Job>(
            threads ? std::optional(decode_or_refuse("threads", *threads, takes::whole(1, max_threads)))
                    : std::nullopt);
      }))
      .def("stop", &Job::stop)
      .def("take_notes", [](Job& job) { return texts(job.take_notes()); })
      .def("take_steps", [](Job& job) {
        py::list steps;
        for (const auto& [task, done] : job.take_steps())
          steps.append(py::make_tuple(to_python(std::string_view(task)), done));
        return steps;
      });
  module.def("require_room", [](const std::vector<int>& shape) {
    std::vector<ArrayAxis> axes;
    for (const int length : shape) axes.push_back({length});
    reading_named("the array", [&] {
      const auto [bands, rows, columns] = raster_axes(axes);
      require_room({columns.length, rows.length}, crossing_bytes * bands.length);
    });
  });
  module.def("array", crossed_array);
  module.def("require_memory", require_memory);
  module.attr("copied_tags") = copied_tags;
  module.attr("record_attribute") = record_attribute;
}

py::dict declarations() {
  py::dict algorithms;
  for (const AlgorithmInfo& info : algorithm_catalogue())
    algorithms[info.name.c_str()] = py::make_tuple(info.summary, to_python(info.parameters));
  py::dict filters;
  for (const FilterInfo& info : filter_catalogue())
    filters[info.name.c_str()] = py::make_tuple(info.summary, to_python(info.parameters));
  py::dict tables;
  for (const SceneTable& table : describe_scene(read_scene(source_settings("diamond-square"))))
    tables[table.name.c_str()] = to_python(table.parameters);
  return py::dict(py::arg("algorithms") = algorithms, py::arg("filters") = filters,
                  py::arg("tables") = tables, py::arg("common") = to_python(common_parameters()),
                  py::arg("reading") = keys_of<HeightFileOptions>(),
                  py::arg("window") = keys_of<HeightWindow>(), py::arg("sea") = keys_of<MeasuredSea>(),
                  py::arg("audit") = keys_of<AuditSettings>(), py::arg("creases") = keys_of<CreaseSettings>(),
                  py::arg("convert") = keys_of<ConversionOptions>());
}

py::dict facts_of(const MadeTerrain& made) {
  const Terrain& terrain = *made.terrain();
  const MapFrame frame(terrain);
  const auto [west, south, east, north] = frame.bounds();
  const auto& cell = terrain.cell_size;
  return py::dict(
      py::arg("domain") = to_python(domain_codec().encode(terrain.domain)),
      py::arg("cell_size") = cell ? py::object(py::make_tuple(cell->east, cell->north)) : py::none(),
      py::arg("sea_level") = terrain.sea_level, py::arg("unit") = height_unit(terrain),
      py::arg("bounds") = py::make_tuple(west, south, east, north),
      py::arg("crs") = to_python(std::string_view(frame.crs_name())));
}

/// What a GeoTIFF of it would hold besides its heights: the transform, coordinate system and attributes.
py::tuple tags_of(const MadeTerrain& made) {
  const RasterArray tags = made.tags();
  Attributes attributes = {{record_attribute, tags.record}};
  if (!tags.unit.empty()) attributes["units"] = tags.unit;
  return py::make_tuple(tags.transform, to_python(std::string_view(tags.crs)), std::vector{attributes});
}

void bind_terrain(py::module_& module) {
  py::class_<MadeTerrain, TerrainPointer>(module, "Terrain")
      .def(
          "heights",
          [](const MadeTerrain& made) { return Samples::of<float>(made.terrain(), made.terrain()->heights); })
      .def("facts", facts_of)
      .def("table", &MadeTerrain::table)
      .def("tags", tags_of)
      .def("derivation", [](const MadeTerrain& made) { return py::bytes(made.derivation()); })
      .def(
          "measure",
          [](const MadeTerrain& made, Job& job, const Value& sea) {
            const Terrain& terrain = *made.terrain();
            return job.run([&](const auto&) {
              return measurement_json(measure_terrain(terrain, read_measured_sea(sea)));
            });
          },
          Unlocked());
  module.def("restore_terrain", [](const Value& array, const std::string& derivation) {
    return std::make_shared<MadeTerrain>(MadeTerrain::restored(array, derivation));
  });
  module.def(
      "make_terrain",
      [](Job& job, const Value& table) {
        return job.run([&](const RenderOptions& options) {
          return std::make_shared<MadeTerrain>(Recipe(table), options);
        });
      },
      Unlocked(), py::keep_alive<0, 2>());
}

/// Merges settings. Where an array meets a recipe's digest of one, the array stays.
void lay_over(Value& settings, Value over, const RenderOptions& options) {
  for (const char* key : {"terrain.array", "drape.array", "contours.array"}) {
    const Value* under = settings.find(key);
    const Value* above = over.find(key);
    if (!under || !above || (under->origin.array != nullptr) == (above->origin.array != nullptr)) continue;
    if (*under != *above) options.note(fmt::format("{} is not the array that the recipe records.", key));
    if (under->origin.array) over.erase(key);
  }
  settings.merge(over);
}

/// The scene of a terrain, or of what the command would take as its sources, with more settings laid over it.
struct SceneRequest {
  TerrainPointer terrain;
  std::vector<std::string> sources;
  std::vector<Value> layers;  ///< Of settings; later ones win.
  std::optional<Value> quality;

  Value settings(const RenderOptions& options) const {
    Value all;
    if (!sources.empty()) all = sources_settings(sources);
    if (terrain) all.set("terrain", terrain->table());
    for (const Value& layer : layers) lay_over(all, layer, options);
    return all;
  }

  Scene scene(const RenderOptions& options, const fs::path& output = {}) const {
    Value all = settings(options);
    set_output_defaults(all, output);
    Scene result = read_scene(all, quality_of(quality));
    std::ranges::for_each(idle_keys(all, result), options.note);
    if (terrain) terrain->lend_to(result);
    return result;
  }

  void convert(const fs::path& output, const RenderOptions& options) const {
    Conversion conversion = read_conversion(settings(options));
    if (terrain) terrain->lend_to(conversion.scene);
    // A terrain's own notes were given as it was made.
    const ConversionReport report =
        write_conversion(conversion, output, terrain ? RenderOptions{options.progress} : options);
    std::ranges::for_each(report.notes, options.note);
    std::ranges::for_each(report.warnings, options.note);
  }
};

/// A map's left, right, bottom and top, and the name of their coordinate system. None for any other view.
py::object extent_and_crs(const MadePicture& made) {
  if (!made.place) return py::none();
  const MapFrame frame(*made.place, made.film.radiance.size());
  const auto [west, south, east, north] = frame.bounds();
  return py::make_tuple(py::make_tuple(west, east, south, north),
                        to_python(std::string_view(frame.crs_name())));
}

void bind_pictures(py::module_& module) {
  py::class_<SceneRequest>(module, "SceneRequest")
      .def(py::init<TerrainPointer, std::vector<std::string>, std::vector<Value>, std::optional<Value>>(),
           py::keep_alive<1, 4>());
  py::class_<MadePicture, PicturePointer> picture(module, "Picture");
  picture.def("recipe", &MadePicture::recipe)
      .def("packed", [](const MadePicture& made) { return py::bytes(made.packed()); })
      .def_static("unpacked", MadePicture::unpacked)
      .def("place", extent_and_crs)
      .def("pixels", [](const MadePicture& made) { return Samples::owning<std::uint8_t>(made.pixels()); })
      .def(
          "save",
          [](const MadePicture& made, Job& job, const std::string& file) {
            job.run([&](const auto&) { made.save(file); });
          },
          Unlocked());
  for (const auto& layer : {std::pair{"radiance", &Film::radiance},
                            {"depth", &Film::depth},
                            {"normal", &Film::normal},
                            {"albedo", &Film::albedo}}) {
    picture.def(layer.first, [member = layer.second](const PicturePointer& made) {
      const Image& image = made->film.*member;
      return image.empty() ? std::nullopt : std::optional(Samples::of<float>(made, image));
    });
  }
  module.def(
      "render",
      [](Job& job, const SceneRequest& request) {
        return job.run([&](const RenderOptions& options) {
          return std::make_shared<MadePicture>(MadePicture::of(request.scene(options), options));
        });
      },
      Unlocked());
  module.def(
      "layer",
      [](Job& job, const SceneRequest& request, const Value& name) {
        const std::vector<std::string> names = derived_layer_names();
        const int index = decode_or_refuse("layer", name, takes::name_index(names));
        return job.run([&](const RenderOptions& options) {
          return Samples::owning<float>(request.terrain->layer(names[index], request.scene(options)));
        });
      },
      Unlocked());
  module.def(
      "convert",
      [](Job& job, const SceneRequest& request, const std::string& file) {
        job.run([&](const RenderOptions& options) { request.convert(file, options); });
      },
      Unlocked());
  module.def(
      "profile",
      [](Job& job, const SceneRequest& request) {
        return job.run([&](const RenderOptions& options) {
          Value::Table table;
          for (const auto& [name, values] : profile_table(request.scene(options), options))
            table.push_back({name, Value::Array(values.begin(), values.end())});
          return Value(std::move(table));
        });
      },
      Unlocked());
  module.def(
      "render_to_file",
      [](Job& job, const SceneRequest& request, const std::string& file) {
        return job.run([&](const RenderOptions& options) {
          const std::vector<fs::path> files = render_to_file(request.scene(options, file), file, options);
          return Value(Value::Array(files.begin(), files.end()));
        });
      },
      Unlocked());
}

Value gallery(Job& job, const std::optional<std::string>& file, const std::string& folder,
              const std::optional<Value>& quality, bool only_checks) {
  return job.run([&](const RenderOptions& options) {
    Study study = file ? load_study(*file) : built_in_study();
    std::ranges::for_each(study.notes, options.note);
    if (only_checks) {
      std::string changes;
      for (const std::string& change : check_gallery(std::move(study), folder, quality_of(quality)))
        changes += "\n" + change;
      if (!changes.empty()) fail(fmt::format("{} is out of date:{}", folder, changes));
    } else {
      const GalleryResult result =
          build_gallery(std::move(study), folder, {quality_of(quality), options.progress});
      std::ranges::for_each(result.notes, options.note);
      throw_failures(result);
    }
    return Value(fs::absolute(fs::path(folder) / index_page).lexically_normal());
  });
}

}  // namespace
}  // namespace scarp::python

PYBIND11_MODULE(_native, module) {
  using namespace scarp::python;
  module.attr("version") = scarp::version();
  bind_errors(module);
  bind_plumbing(module);
  bind_terrain(module);
  bind_pictures(module);
  bind_comparisons(module);
  bind_illustrations(module);
  module.def("gallery", gallery, Unlocked());
  module.def("declarations", declarations);
}
