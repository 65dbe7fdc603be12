#include <algorithm>

#include "scarp/python/native/binding.hpp"
#include "scarp/python/native/job.hpp"
#include "scarp/reports/audit/numbers.hpp"
#include "scarp/reports/audit/report.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/verdicts.hpp"
#include "scarp/reports/pages/tables.hpp"

namespace scarp::python {
namespace {

/// Its cells from the headings down, its caption, and the whole as plain text and as LaTeX.
py::tuple forms_of(const Table& table) {
  std::vector<std::string> headings;
  for (const Column& column : table.columns) headings.push_back(column.heading);
  py::list rows;
  rows.append(texts(headings));
  for (const auto& row : table.rows) rows.append(texts(row));
  return py::tuple(py::list(py::make_tuple(rows)) +
                   texts({table.caption, to_aligned_text(table), to_latex(table)}));
}

/// The alternative text and the SVG of each picture of a flaw.
py::list flaws_of(const Audit& audit) {
  py::list flaws;
  for (const AuditSubject& subject : audit.subjects) {
    for (const audit::Check& check : audit::all_checks()) {
      if (!subject.result.finding(check.name).is_flagged()) continue;
      for (const Figure& figure : evidence_figures(audit, subject, check))
        flaws.append(texts({figure.alt, std::get<Drawing>(figure.source).svg}));
    }
  }
  return flaws;
}

void bind_audit(py::module_& module) {
  py::class_<Audit>(module, "Audit")
      .def("json", audit_json)
      .def("answer", [](const Audit& audit) { return texts(audit_answer(audit)); })
      .def("tables",
           [](const Audit& audit) {
             return py::make_tuple(forms_of(audit_table(audit)), forms_of(realism_table(audit)));
           })
      .def("flaws", flaws_of)
      .def(
          "save",
          [](const Audit& audit, Job& job, const std::string& folder) {
            return job.run([&](const auto&) {
              return Value(std::filesystem::absolute(write_audit_report(audit, folder, "")));
            });
          },
          Unlocked());
  module.def(
      "audit",
      [](Job& job, std::vector<std::string> names, std::vector<std::string> against,
         std::map<std::string, Value::Array> arrays, Value keys) {
        AuditRequest request{
            .names = std::move(names), .against = std::move(against), .arrays = std::move(arrays)};
        take_keys(keys, request.settings);
        take_keys(keys, request.reading);
        request.parameters = std::move(keys);
        return job.run([&](const RenderOptions& options) {
          Audit audit = run_audit(request, options.progress);
          std::ranges::for_each(audit.notes, options.note);
          return audit;
        });
      },
      Unlocked());
}

void bind_creases(py::module_& module) {
  py::class_<CreaseComparison>(module, "Comparison")
      .def("json", crease_json)
      .def("map",
           [](const CreaseComparison& comparison, std::size_t index) {
             return Samples::owning<float>(comparison.subjects.at(index).result.map);
           })
      .def("answer", [](const CreaseComparison& comparison) { return texts(crease_answer(comparison)); })
      .def("table", [](const CreaseComparison& comparison) { return forms_of(crease_table(comparison)); });
  module.def(
      "creases",
      [](Job& job, std::vector<std::string> names, std::map<std::string, Value::Array> arrays, bool is_exact,
         const std::optional<Value>& quality, Value keys) {
        CreaseRequest request{.names = std::move(names),
                              .quality = quality_of(quality),
                              .method = is_exact ? CreaseMethod::exact : CreaseMethod::seeds,
                              .arrays = std::move(arrays)};
        take_keys(keys, request.settings);
        take_keys(keys, request.reading);
        request.parameters = std::move(keys);
        return job.run([&](const RenderOptions& options) {
          CreaseComparison comparison = compare_creases(request, options.progress);
          for (const Subject& subject : comparison.subjects)
            std::ranges::for_each(reading_notes(subject, request.settings.seeds), options.note);
          return comparison;
        });
      },
      Unlocked());
}

}  // namespace

void bind_comparisons(py::module_& module) {
  bind_audit(module);
  bind_creases(module);
}

}  // namespace scarp::python
