#include "scarp/reports/build/site_pages.hpp"

#include "scarp/core/provenance.hpp"
#include "scarp/reports/pages/pages.hpp"

namespace scarp {
namespace {

constexpr const char* unfinished_key = "unfinished";

std::vector<Output> outputs_of(std::vector<Page> pages) {
  std::vector<Output> outputs;
  outputs.reserve(pages.size());
  for (Page& page : pages) outputs.push_back(bytes_output(page.file, std::move(page.text)));
  return outputs;
}

std::string key_of(const std::vector<Page>& pages) {
  std::string digests;
  for (const Page& page : pages) digests += page.file + digest(page.text);
  return digest(digests);
}

}  // namespace

void SitePages::require_room() const {
  for (const std::string& file : main_page_files(study_)) store_.require_own(record, file);
}

void SitePages::show_while_unfinished() {
  shows_unfinished_ =
      !std::filesystem::exists(store_.folder() / index_page) || store_.find(record, unfinished_key);
}

void SitePages::settle(const std::string& name) {
  awaited_.erase(name);
  write_unfinished();
}

void SitePages::write_unfinished() {
  constexpr int rest_per_work = 20;
  const Clock::time_point start = Clock::now();
  if (!shows_unfinished_ || start < next_write_) return;
  store_.save(record, unfinished_key, outputs_of(unfinished_pages(study_, awaited_, quality_name_)));
  next_write_ = Clock::now() + rest_per_work * (Clock::now() - start);
}

void SitePages::write() {
  std::vector<Page> pages = make_pages(study_, quality_name_);
  const std::string key = key_of(pages);
  if (!store_.find(record, key)) store_.save(record, key, outputs_of(std::move(pages)));
}

bool SitePages::are_current() const {
  return store_.find(record, key_of(make_pages(study_, quality_name_))).has_value();
}

}  // namespace scarp
