// The files in tests/fixtures stand for those that users keep. When one of these tests fails,
// mend the code: the fixtures are never edited.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

std::filesystem::path fixtures_of(int version) {
  return fmt::format(SCARP_SOURCE_DIR "/tests/fixtures/version-{}", version);
}

class EachFormatVersion : public Program, public testing::WithParamInterface<int> {
 protected:
  const std::filesystem::path fixtures = fixtures_of(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Fixtures, EachFormatVersion, testing::Range(1, format_version + 1));

class Studies : public Program {
 protected:
  nlohmann::json sections() const {
    return nlohmann::json::parse(read_file(folder / "gallery/manifest.json")).at("sections");
  }

  /// Of the first `count` sections.
  std::vector<std::string> figure_files(int count) const {
    std::vector<std::string> files;
    for (int section = 0; section < count; ++section) {
      const nlohmann::json figures = sections().at(section).at("figures");
      for (const auto& figure : figures) files.push_back(figure.at("file"));
    }
    return files;
  }
};

/// `name` may hold dots, as in [animate].
const Value* member_of(const Value& table, const std::string& name) {
  const auto& entries = *table.as<Value::Table>();
  const auto found = std::ranges::find(entries, name, &Value::Entry::key);
  return found == entries.end() ? nullptr : &found->value;
}

/// Later releases may add keys, but must keep each of these as it was given.
void expect_kept(const Value& given, const Value* kept, const std::string& key) {
  ASSERT_NE(kept, nullptr) << key;
  if (const auto* table = given.as<Value::Table>()) {
    ASSERT_TRUE(kept->as<Value::Table>()) << key;
    for (const auto& [name, value] : *table)
      expect_kept(value, member_of(*kept, name), fmt::format("{}.{}", key, name));
  } else if (const auto* array = given.as<Value::Array>()) {
    for (std::size_t i = 0; i < array->size(); ++i)
      expect_kept((*array)[i], kept->find(std::to_string(i + 1)), key);
  } else {
    EXPECT_EQ(to_display_text(*kept), to_display_text(given)) << key;
  }
}

void expect_opens_whole(Value settings) {
  const Value resolved = write_scene(read_scene(settings));
  // The upgrade restates these, and its own tests cover them.
  if (*settings.find("version") != Value(format_version)) {
    for (const char* key : {"version", "image.dusk", "view.outskirts"}) settings.erase(key);
    if (!settings.find("clouds.kind") || *settings.find("clouds.kind") == Value("classic"))
      settings.erase("clouds");
    if (const Value* own = resolved.find("view.projection"); *own == Value("own"))
      settings.erase("view.projection");
  }
  expect_kept(settings, &resolved, "scene");
}

TEST_P(EachFormatVersion, ASceneOpensWhole) { expect_opens_whole(load_toml(fixtures / "scene.toml")); }

TEST_P(EachFormatVersion, ARecipeOpensWholeAndRemakesItsPicture) {
  const Provenance provenance = read_provenance(fixtures / "picture.png");
  EXPECT_EQ(provenance.scarp_version, "0.1.0");
  EXPECT_EQ(provenance.input_digests.at(0).key, "terrain.file");
  EXPECT_TRUE(changed_inputs(provenance).empty());
  expect_opens_whole(provenance.scene);

  // A mask shows the terrain alone, so a better renderer still draws the same one.
  ASSERT_TRUE(ends(0, "scarp reproduce -o again.png '" + (fixtures / "picture.png").string() + "'"));
  const Image kept = read_image(fixtures / "picture.png");
  const Image again = read_image(folder / "again.png");
  ASSERT_EQ(again.size(), kept.size());
  double land = 0;
  double difference = 0;
  for (std::size_t i = 0; i < kept.values().size(); ++i) {
    land += kept.values()[i].green;
    difference += std::abs(again.values()[i].green - kept.values()[i].green);
  }
  EXPECT_LT(difference, 0.05 * land);
}

TEST_F(Studies, OneOfVersion1BuildsIntoItsOldGalleryUnderTheSameFileNames) {
  ASSERT_TRUE(ends(0, "set -e; cp '" + fixtures_of(1).string() + R"sh('/* .
    tar -xf gallery.tar.gz
    echo mine >gallery/notes.txt
    find gallery -type f -not -path '*/.scarp/*' >before
    scarp gallery study.toml --quality draft
    xargs ls <before
    scarp gallery study.toml --quality draft --check)sh"));
  ASSERT_EQ(sections().size(), 4);
  EXPECT_EQ(figure_files(3),
            (std::vector<std::string>{"figures/same-seed-same-light/triangle-hurst-0-6.png",
                                      "figures/same-seed-same-light/triangle-hurst-0-9.png",
                                      "figures/same-seed-same-light/hexagon-hurst-0-6.png",
                                      "figures/same-seed-same-light/hexagon-hurst-0-9.png",
                                      "figures/sources/surveyed.png", "figures/sources/made.png",
                                      "figures/from-a-scene/seed-1.png"}));
  EXPECT_EQ(sections()[1]["figures"][0].at("caption"), "From a file.");
}

TEST_F(Studies, OneOfVersion2BuildsUnderTheSameFileNames) {
  ASSERT_TRUE(ends(0, "scarp gallery --quality draft '" + (fixtures_of(2) / "study.toml").string() + "'"));
  EXPECT_EQ(figure_files(2),
            (std::vector<std::string>{"figures/level-by-level/scheme.png", "figures/hohen/0e248e56.png",
                                      "figures/hohen/slope.png"}));
  EXPECT_EQ(sections()[0]["figures"][0].at("frames").size(), 2);
}

TEST_F(Studies, OneOfVersion3BuildsUnderTheSameFileNames) {
  ASSERT_TRUE(ends(0, "scarp gallery --quality draft '" + (fixtures_of(3) / "study.toml").string() + "'"));
  EXPECT_EQ(figure_files(1), (std::vector<std::string>{"figures/a-region-in-two-systems/epsg-3035.png",
                                                       "figures/a-region-in-two-systems/mercator.png"}));
}

TEST_P(EachFormatVersion, ASeedKeepsItsTerrain) {
  const Value pinned = load_toml(fixtures / "terrains.toml");
  const auto& entries = *pinned.find("terrains")->as<Value::Array>();
  EXPECT_GE(entries.size(), (std::array{15, 10, 2}.at(GetParam() - 1)));
  for (Value entry : entries) {
    const std::string expected = to_display_text(*entry.find("digest"));
    entry.erase("digest");
    const Terrain terrain =
        Recipe(*upgrade_heights(Value::Table{{"version", GetParam()}, {"terrain", entry}}).find("terrain"))
            .generate();
    const auto heights = terrain.heights.values();
    EXPECT_EQ(digest({reinterpret_cast<const char*>(heights.data()), heights.size_bytes()}), expected)
        << to_inline_toml(entry);
  }
}

}  // namespace
}  // namespace scarp::test
