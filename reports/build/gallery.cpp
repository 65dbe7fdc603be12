#include "scarp/reports/gallery.hpp"

#include "scarp/core/files.hpp"
#include "scarp/reports/build/study_build.hpp"
#include "scarp/reports/pages/pages.hpp"

namespace scarp {

GalleryResult build_gallery(Study study, const std::filesystem::path& folder, const GalleryOptions& options) {
  require_writable(folder / index_page);
  StudyBuild build(std::move(study), folder, options, FolderLock::Use::sole);
  build.require_suitable_folder(gallery_site);
  build.require_room_for_pages();
  build.place_sections();
  build.show_while_unfinished();
  build.make_figures();
  build.write_pages();
  return build.result();
}

GalleryResult build_gallery_shard(Study study, const std::filesystem::path& folder, Shard shard,
                                  const GalleryOptions& options) {
  require_writable(folder / index_page);
  StudyBuild build(std::move(study), folder, options, FolderLock::Use::shared);
  build.require_suitable_folder(gallery_site);
  build.keep_share(shard);
  build.place_sections();
  build.make_figures();
  return build.result();
}

std::vector<std::string> check_gallery(Study study, const std::filesystem::path& folder, Quality quality) {
  StudyBuild build(std::move(study), folder, {.quality = quality}, FolderLock::Use::shared);
  build.place_sections();
  return build.check();
}

void throw_failures(const GalleryResult& result) {
  std::string message;
  for (const std::string& failure : result.failures) message += "\ncould not make " + failure;
  if (!message.empty()) fail(message.substr(1));
}

}  // namespace scarp
