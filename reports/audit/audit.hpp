// An audit of several sources, beside real ground.
#pragma once

#include "scarp/gen/audit/audit.hpp"
#include "scarp/reports/subjects/subject.hpp"

namespace scarp {

struct AuditSettings {
  std::optional<int> seeds;
  std::optional<TerrainSize> size;

  void declare(Parameters& p);
};

struct AuditRequest {
  std::vector<std::string> names;    ///< As `read_subject` takes them. None means every built-in algorithm.
  std::vector<std::string> against;  ///< Real ground, of which only the realism is measured.
  AuditSettings settings;
  Value parameters;                            ///< Each goes to the algorithms that take it.
  HeightFileOptions reading;                   ///< For `names` alone.
  std::map<std::string, Value::Array> arrays;  ///< Those names that stand for surfaces in memory.
};

struct AuditSubject : Subject {
  audit::Result result;
};

struct Audit {
  std::vector<AuditSubject> subjects;
  std::vector<AuditSubject> references;  ///< They have no findings.
  std::vector<std::string> notes;
};

/// Refuses a bad name before anything is measured.
Audit run_audit(const AuditRequest& request, const Progress& progress = {});

/// With names and labels that hold no absolute path.
Audit for_publishing(Audit audit);

}  // namespace scarp
