// An audit as tables, sentences and data.
#pragma once

#include "scarp/reports/audit/audit.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// For one source, a row for each check. For several, a scoreboard of every source against every check.
Table audit_table(const Audit& audit);
Table realism_table(const Audit& audit);

/// Paragraphs: what was flagged, and what was left undecided and why.
std::vector<std::string> audit_answer(const Audit& audit);

/// "Flagged: 0.21 against a limit of 0.032; a fourfold grain, with ridges along 45°."
std::string verdict_text(const audit::Finding& finding);

/// The name of the first drawing of a check's evidence on a subject.
std::string evidence_name(const Audit& audit, const AuditSubject& subject, const audit::Check& check);

std::string audit_json(const Audit& audit);
/// One row for each source and check, with one number to a field.
std::string audit_csv(const Audit& audit);

}  // namespace scarp
