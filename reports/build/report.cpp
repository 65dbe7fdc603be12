#include "scarp/reports/build/report.hpp"

#include "scarp/core/files.hpp"
#include "scarp/reports/build/study_build.hpp"
#include "scarp/reports/pages/pages.hpp"

namespace scarp {
namespace {

SiteKind site_of(ReportKind kind) { return report_sites.at(static_cast<std::size_t>(kind)); }

/// The study of one section, with no title, that a report is built as.
Study report_study(const std::string& title, Content content) {
  return {.title = title, .sections = {{.name = "report", .level = 0, .content = std::move(content)}}};
}

}  // namespace

void require_room_for_report(const std::filesystem::path& folder,
                             const std::vector<std::string>& name_prefixes, ReportKind kind) {
  require_writable(folder / index_page);
  StudyBuild build(report_study("", {}), folder, {}, FolderLock::Use::shared);
  build.require_suitable_folder(site_of(kind));
  build.require_room_for_pages();
  build.require_room_for_names(name_prefixes);
}

std::filesystem::path write_report(Content content, const std::filesystem::path& folder,
                                   const ReportOptions& options) {
  require_writable(folder / index_page);
  StudyBuild build(report_study(options.title, std::move(content)), folder,
                   {options.quality, options.progress}, FolderLock::Use::sole);
  build.require_suitable_folder(site_of(options.kind));
  build.require_room_for_pages();
  build.place_ready(std::string(site_of(options.kind).record),
                    {.pictures = "figures/", .remaking = {.command = options.command}});
  build.make_figures();
  build.write_pages();
  throw_failures(build.result());
  return folder / index_page;
}

}  // namespace scarp
