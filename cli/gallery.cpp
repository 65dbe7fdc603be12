#include "scarp/reports/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"

namespace scarp::cli {
namespace {

std::string full_path(const std::filesystem::path& file) {
  return std::filesystem::absolute(file).lexically_normal().string();
}

void check(Study study, const std::filesystem::path& folder, Quality quality) {
  const std::vector<std::string> changes = check_gallery(std::move(study), folder, quality);
  for (const std::string& change : changes) print(change);
  const std::string quality_name = to_display_text(quality_codec().encode(quality));
  if (!changes.empty()) fail(fmt::format("{} is out of date at {} quality", folder.string(), quality_name));
  note(folder.string() + " is up to date.");
}

void run_gallery(const Arguments& arguments) {
  const Quality quality = arguments.get("quality", quality_codec()).value_or(Quality::standard);
  const std::optional<Shard> shard = shard_of(arguments);
  if (shard && arguments.has("check")) refuse("--check looks at the whole gallery, so it takes no --shard");
  const std::filesystem::path folder = arguments.text("output").value_or("gallery");
  Study study = arguments.operands.empty() ? built_in_study() : load_study(arguments.operands.front());
  std::ranges::for_each(study.notes, note);
  if (arguments.has("check")) return check(std::move(study), folder, quality);

  const GalleryOptions options{
      quality, progress_display(), [](const std::filesystem::path& page) {
        note("Open " + full_path(page) + " now; it fills in as the figures are made.");
      }};
  const GalleryResult result = shard ? build_gallery_shard(std::move(study), folder, *shard, options)
                                     : build_gallery(std::move(study), folder, options);
  std::ranges::for_each(result.notes, note);
  note(fmt::format("{} made, {} up to date, {} failed.", result.made, result.reused, result.failures.size()));
  if (!shard) print(full_path(folder / index_page));
  throw_failures(result);
}

}  // namespace

Command gallery_command() {
  return {
      .name = "gallery",
      .summary = "Build a study, or the built-in one, into a gallery",
      .description =
          "Renders the study's figures and writes HTML and Markdown pages and a manifest, then prints the "
          "path of index.html. Only what has changed is rendered again, so a run that was stopped resumes.",
      .operands = {"STUDY.toml", Count::optional},
      .options = {output_option("DIR", "The gallery's folder; ./gallery if not given."),
                  quality_option(),
                  shard_option("the figures"),
                  {.name = "check",
                   .help = "Write nothing; list what is out of date, and exit with 1 if anything is."}},
      .examples = {"scarp gallery --quality draft", "scarp gallery study.toml -o docs/terrain --check"},
      .run = run_gallery};
}

}  // namespace scarp::cli
