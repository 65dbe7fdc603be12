#include "scarp/reports/pages/pages.hpp"

#include "scarp/reports/embedded.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/gallery.hpp"
#include "scarp/reports/pages/manifest.hpp"
#include "scarp/reports/pages/page_fields.hpp"
#include "scarp/reports/pages/tables.hpp"
#include "scarp/reports/pages/templates.hpp"

namespace scarp {
namespace {

constexpr const char* contents_page = "contents.md";  // MkDocs would build an index.md over index.html.
constexpr const char* manifest_file = "manifest.json";

std::vector<Page> asset_pages() {
  std::vector<Page> pages;
  for (const EmbeddedFile& file : embedded_files()) {
    if ((file.name.ends_with(".css") || file.name.ends_with(".js")) && !file.name.starts_with("preview")) {
      pages.push_back({"assets/" + std::string(file.name), std::string(file.text)});
    }
  }
  return pages;
}

}  // namespace

std::vector<Page> make_pages(const Study& study, const std::string& quality) {
  const Value fields = page_fields(study, quality);
  std::vector<Page> pages = asset_pages();
  pages.push_back({manifest_file, make_manifest(study, quality)});
  pages.push_back({contents_page, fill_template(contents_page, fields)});
  for (const Value& chapter : *fields.find("chapters")->as<Value::Array>()) {
    pages.push_back({*chapter.find("page")->as<std::string>(), fill_template("chapter.md", chapter)});
  }
  for (const Section& section : study.sections) {
    for (const Block& block : section.content) {
      if (const auto* table = std::get_if<Table>(&block)) {
        pages.push_back({table->name + ".csv", to_csv(*table)});
        pages.push_back({table->name + ".tex", to_latex(*table)});
        // Not .md, which a docs tool would take for a page.
        pages.push_back(
            {table->name + ".txt", to_markdown(*table) + "\n" + escape_markdown(table->caption) + "\n"});
      }
    }
  }
  pages.push_back({index_page, fill_template(index_page, fields)});
  return pages;
}

std::vector<Page> unfinished_pages(Study study, const std::set<std::string>& awaited,
                                   const std::string& quality) {
  for (Figure* figure : figures_of(study)) {
    const auto* picture = std::get_if<Picture>(&figure->source);
    if (!picture || awaited.contains(figure->name))
      figure->source = Picture{.size = picture ? picture->size : Size{}};
  }
  Value fields = page_fields(study, quality);
  fields.set("is_unfinished", true);
  std::vector<Page> pages = asset_pages();
  pages.push_back({index_page, fill_template(index_page, fields)});
  return pages;
}

std::vector<std::string> main_page_files(const Study& study) {
  std::vector<std::string> files = {index_page, contents_page, manifest_file};
  for (const Page& asset : asset_pages()) files.push_back(asset.file);
  for (const Section& section : study.sections) {
    if (section.level < 2) files.push_back(section.name + ".md");
  }
  return files;
}

}  // namespace scarp
