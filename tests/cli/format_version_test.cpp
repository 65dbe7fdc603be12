// The files in tests/fixtures/version-1 stand for those that users keep. When one of these tests fails,
// mend the code: the fixtures are never edited.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

const std::filesystem::path fixtures = SCARP_SOURCE_DIR "/tests/fixtures/version-1";

using FormatVersion1 = Program;

/// Later releases may add keys, but must keep each of these as it was given.
void expect_kept(const Value& given, const Value* kept, const std::string& key) {
  ASSERT_NE(kept, nullptr) << key;
  if (const auto* table = given.as<Value::Table>()) {
    for (const auto& [name, value] : *table)
      expect_kept(value, kept->find(name), fmt::format("{}.{}", key, name));
  } else if (const auto* array = given.as<Value::Array>()) {
    for (std::size_t i = 0; i < array->size(); ++i)
      expect_kept((*array)[i], kept->find(std::to_string(i + 1)), key);
  } else {
    EXPECT_EQ(to_display_text(*kept), to_display_text(given)) << key;
  }
}

void expect_opens_whole(const Value& settings) {
  const Value resolved = write_scene(read_scene(settings));
  expect_kept(settings, &resolved, "scene");
}

TEST_F(FormatVersion1, ASceneOpensWhole) { expect_opens_whole(load_toml(fixtures / "scene.toml")); }

TEST_F(FormatVersion1, ARecipeOpensWholeAndRemakesItsPicture) {
  const Provenance provenance = read_provenance(fixtures / "picture.png");
  EXPECT_EQ(provenance.scarp_version, "0.1.0");
  EXPECT_EQ(provenance.input_digests.size(), 1);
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

TEST_F(FormatVersion1, AStudyBuildsUnderTheSameFileNames) {
  ASSERT_TRUE(ends(0, "scarp gallery --quality draft '" + (fixtures / "study.toml").string() + "'"));
  const auto sections = nlohmann::json::parse(read_file(folder / "gallery/manifest.json")).at("sections");
  ASSERT_EQ(sections.size(), 4);
  std::vector<std::string> files;
  for (int section = 0; section < 3; ++section) {
    for (const auto& figure : sections[section].at("figures")) files.push_back(figure.at("file"));
  }
  EXPECT_EQ(files, (std::vector<std::string>{"figures/same-seed-same-light/triangle-hurst-0-6.png",
                                             "figures/same-seed-same-light/triangle-hurst-0-9.png",
                                             "figures/same-seed-same-light/hexagon-hurst-0-6.png",
                                             "figures/same-seed-same-light/hexagon-hurst-0-9.png",
                                             "figures/sources/surveyed.png", "figures/sources/made.png",
                                             "figures/from-a-scene/seed-1.png"}));
  EXPECT_EQ(sections[1]["figures"][0].at("caption"), "From a file.");
}

TEST_F(FormatVersion1, ASeedKeepsItsTerrain) {
  const Value pinned = load_toml(fixtures / "terrains.toml");
  const auto& entries = *pinned.find("terrains")->as<Value::Array>();
  EXPECT_GE(entries.size(), 15);
  for (Value entry : entries) {
    const std::string expected = to_display_text(*entry.find("digest"));
    entry.erase("digest");
    const Terrain terrain = Recipe(entry).generate();
    const auto heights = terrain.heights.values();
    EXPECT_EQ(digest({reinterpret_cast<const char*>(heights.data()), heights.size_bytes()}), expected)
        << to_inline_toml(entry);
  }
}

}  // namespace
}  // namespace scarp::test
