// An audit as pictures and prose.
#pragma once

#include "scarp/reports/audit/audit.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

/// Refuses, before any work, a folder where the report might replace anything else.
void require_room_for_audit(const std::filesystem::path& folder);

/// Returns the path of its index.html. `command` remakes it, and may be empty.
std::filesystem::path write_audit_report(const Audit& audit, const std::filesystem::path& folder,
                                         const std::string& command);

/// A drawing for each piece of evidence of that check, on one subject or on all.
std::vector<Figure> evidence_figures(const Audit& audit, const AuditSubject& subject,
                                     const audit::Check& check);
FigureGrid evidence_grid(const Audit& audit, const audit::Check& check);

}  // namespace scarp
