#include "scarp/reports/audit/audit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/subjects/names.hpp"

namespace scarp {
namespace {

constexpr int usual_seeds = 32;

std::vector<std::string> built_in_names(std::optional<Domain> domain) {
  std::vector<std::string> names;
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (!info.needs_file() && (!domain || info.works_on(*domain))) names.push_back(info.name);
  }
  return names;
}

std::vector<AuditSubject> read_all(const std::vector<std::string>& names, const SubjectOptions& options) {
  std::vector<AuditSubject> subjects;
  for (const std::string& name : names) {
    if (std::ranges::count(subjects, name, &Subject::name) == 0)
      subjects.push_back({read_subject(name, options)});
  }
  return subjects;
}

/// Changes every name by `rename`, and labels the subjects from those.
void label_all(Audit& audit, std::vector<std::string> (*rename)(std::vector<std::string>)) {
  std::vector<Subject*> all;
  std::vector<std::string> names;
  for (auto* group : {&audit.subjects, &audit.references}) {
    for (Subject& subject : *group) names.push_back(all.emplace_back(&subject)->name);
  }
  if (rename) names = rename(names);
  const std::vector<std::string> labels = short_labels(names);
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index]->name = names[index];
    all[index]->label = labels[index];
  }
}

}  // namespace

void AuditSettings::declare(Parameters& p) {
  p.add("seeds", seeds, takes::whole(1, 100'000),
        "How many surfaces of each. Unset, all that are stored, 32 of an algorithm and 8 of a scene.");
  p.add("size", size, terrain_size_codec(),
        "The raster of each algorithm. Unset, 257 on the plane, 512 round a sphere, or a scene's own.");
}

Audit run_audit(const AuditRequest& request, const Progress& progress) {
  const AuditSettings& settings = request.settings;
  const bool is_survey = request.names.empty();
  Audit audit{read_all(is_survey ? built_in_names(request.reading.domain) : request.names,
                       {settings.seeds, usual_seeds, settings.size, request.parameters, request.reading,
                        request.arrays}),
              read_all(request.against, {.usual_seeds = 1, .arrays = request.arrays})};
  std::vector<const Subject*> given;
  for (const Subject& subject : audit.subjects) {
    given.push_back(&subject);
    std::ranges::copy(reading_notes(subject, settings.seeds), std::back_inserter(audit.notes));
    if (settings.size && !subject.is_generated())
      audit.notes.push_back(subject.name +
                            " is audited at its own size, since resampling would leave a lattice.");
  }
  refuse_unused(request.parameters, given, {"seeds", "size"});
  label_all(audit, nullptr);

  StepCounter counter(progress, "audit", std::ssize(audit.subjects) + std::ssize(audit.references));
  for (AuditSubject& reference : audit.references) {
    reference.result = audit::audit_ensemble(reference.ensemble, {});
    counter.step();
  }
  for (AuditSubject& subject : audit.subjects) {
    try {
      subject.result = audit::audit_ensemble(subject.ensemble, audit::all_checks());
    } catch (const audit::NoGround&) {
      // One algorithm whose ground is mostly flat must not cost the survey its other rows.
      if (!is_survey) throw;
      subject.result.findings.assign(audit::all_checks().size(),
                                     audit::undecided("it is flat or mostly empty"));
    }
    if (const int passed = subject.ensemble.count - subject.result.surfaces;
        passed > 0 && subject.result.surfaces > 0)
      audit.notes.push_back(fmt::format("Passed over {} of the surfaces of {}, as flat or mostly empty.",
                                        passed, subject.name));
    counter.step();
  }
  return audit;
}

Audit for_publishing(Audit audit) {
  label_all(audit, without_absolute_paths);
  return audit;
}

}  // namespace scarp
