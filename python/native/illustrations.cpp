#include "scarp/core/paths.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/python/native/binding.hpp"
#include "scarp/python/native/job.hpp"
#include "scarp/reports/illustration.hpp"

namespace scarp::python {

void bind_illustrations(py::module_& module) {
  py::class_<Illustration>(module, "Illustration")
      .def("key", &Illustration::key)
      .def("alt", [](const Illustration& figure) { return to_python(std::string_view(figure.alt())); })
      .def("idle_keys", [](const Illustration& figure) { return texts(figure.idle_keys()); })
      .def("inputs",
           [](const Illustration& figure) {
             std::vector<std::string> files;
             for (const std::filesystem::path& file : figure.inputs()) files.push_back(unmarked(file));
             return texts(files);
           })
      .def(
          "write",
          [](const Illustration& figure, Job& job, const std::string& file) {
            const Size size =
                job.run([&](const RenderOptions& options) { return figure.write(file, options); });
            return std::pair(size.width, size.height);
          },
          Unlocked());
  module.def(
      "illustration",
      [](Job& job, const std::string& text, const std::string& source, const std::string& folder,
         const std::optional<Value>& quality, const std::string& section, const std::string& plate) {
        return job.run([&](const auto&) {
          return Illustration(
              parse_toml(text, {.source = source, .folder = folder}),
              {quality_of(quality), section,
               *parse_toml("plate = {" + plate + "}", {.source = "the option plate"}).find("plate")});
        });
      },
      Unlocked());
}

}  // namespace scarp::python
