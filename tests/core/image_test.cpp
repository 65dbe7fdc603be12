#include "scarp/core/image.hpp"

#include <cmath>

#include "scarp/core/colour.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using test::refused;

Image greys(int levels) {
  Image image({levels, 8});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < levels; ++x) {
      const float light = srgb_to_linear(static_cast<float>(x) / static_cast<float>(levels - 1));
      image(x, y) = {light, light, light};
    }
  }
  return image;
}

Image noise(Size size) {
  Image image(size);
  std::uint64_t count = 0;
  const auto next = [&] { return static_cast<float>(uniform(hash(1, count++))); };
  for (Rgba& pixel : image.values()) pixel = {next(), next(), next()};
  return image;
}

TEST(Image, ExactLevelsSurviveDitherAndSixteenBits) {
  const test::Scratch folder;
  for (const auto& [depth, levels] : {std::pair(BitDepth::eight, 256), std::pair(BitDepth::sixteen, 21846)}) {
    for (const char* name : {"a.png", "a.tif"}) {
      const Image image = greys(levels);
      write_image(folder / name, image, {.depth = depth});
      const Image back = read_image(folder / name);
      for (std::size_t i = 0; i < image.size().area(); ++i) {
        ASSERT_NEAR(linear_to_srgb(back.values()[i].green), linear_to_srgb(image.values()[i].green), 2e-6)
            << name;
      }
    }
  }
}

TEST(Image, DitherKeepsTheMeanBetweenLevels) {
  const test::Scratch folder;
  const float light = srgb_to_linear(100.3f / 255);
  write_image(folder / "a.png", Image({100, 100}, {light, light, light}));
  const Image back = read_image(folder / "a.png");
  double sum = 0;
  for (const Rgba& pixel : back.values()) sum += 255 * linear_to_srgb(pixel.red);
  EXPECT_NEAR(sum / 1e4, 100.3, 0.03);
}

TEST(Image, ExrIsLinearAndUnclamped) {
  const test::Scratch folder;
  Image image = noise({5, 3});
  image(4, 0) = {70000.5f, -1, 1e-9f, 0.25f};
  write_image(folder / "a.exr", image);
  EXPECT_EQ(read_image(folder / "a.exr"), image);
}

TEST(Image, TranslucentEdgesKeepTheirColourAndJpegLiesOnWhite) {
  const test::Scratch folder;
  const Image image({16, 16}, {0.2f, 0.1f, 0.05f, 0.4f});
  for (const char* name : {"a.png", "a.tif"}) {
    write_image(folder / name, image);
    const Rgba back = read_image(folder / name)(3, 3);
    EXPECT_NEAR(back.red, 0.2, 0.003) << name;
    EXPECT_NEAR(back.alpha, 0.4, 0.003) << name;
  }
  write_image(folder / "a.jpg", image);
  EXPECT_NEAR(read_image(folder / "a.jpg")(3, 3).red, 0.8, 0.02);
  // A PNG holds straight colour: linear 0.5 is level 188 at any alpha.
  write_image(folder / "grey.png", Image({2, 2}, {0.2f, 0.2f, 0.2f, 0.4f}), {.dither = false});
  EXPECT_EQ(read_height_file(folder / "grey.png").heights(0, 0), 188);
}

TEST(Image, BytesDoNotDependOnThreadsAndCarryTheDescription) {
  const test::Scratch folder;
  const Image image = noise({64, 300});
  const ImageOptions options{.dpi = 300, .description = "version = 1\n\n[a]\nb = \"<c> & \\u00e9\"\n"};
  for (const std::string name : {"a.png", "a.tif", "a.jpg", "a.exr", "a.webp"}) {
    write_image(folder / name, image, options);
    const std::string bytes = read_file(folder / name);
    const ThreadLimit one(1);
    write_image(folder / name, image, options);
    EXPECT_TRUE(bytes == read_file(folder / name)) << name;
    EXPECT_EQ(read_image(folder / name).size(), image.size());
    EXPECT_EQ(read_description(folder / name), options.description) << name;
  }
  // 300 dpi is 11,811 pixels a metre.
  EXPECT_NE(read_file(folder / "a.png").find(std::string_view("pHYs\0\0\x2e\x23", 8)), std::string::npos);
}

TEST(Image, AnimationLoopsOverEveryFrame) {
  const test::Scratch folder;
  std::vector<int> asked;
  write_animation(folder / "a.gif", 3, 10, [&](int frame) {
    asked.push_back(frame);
    return Image({8, 8}, {frame == 0 ? 1.0f : 0.0f, frame == 1 ? 1.0f : 0.0f, 0});
  });
  EXPECT_EQ(asked, (std::vector{0, 1, 2}));
  EXPECT_NEAR(read_image(folder / "a.gif")(4, 4).red, 1, 0.02);
  const std::string bytes = read_file(folder / "a.gif");
  EXPECT_NE(bytes.find("NETSCAPE2.0"), std::string::npos);
  int tenths = 0;
  for (std::size_t at = 0; (at = bytes.find("\x21\xf9\x04", at + 1)) != std::string::npos;) {
    tenths += bytes[at + 4] == 10 ? 1 : 0;
  }
  EXPECT_EQ(tenths, 3);
}

TEST(Image, ResizingAveragesLightAndStaysOpaque) {
  Image stripes({60, 30}, {0, 0, 0});
  for (std::size_t i = 0; i < stripes.size().area(); i += 2) stripes.values()[i].red = 1;
  const Image small = resized(stripes, {15, 7});
  EXPECT_NEAR(small(7, 3).red, 0.5, 1e-3);
  for (const Rgba& pixel : small.values()) EXPECT_EQ(pixel.alpha, 1);
}

TEST(Output, AFullDiskIsNamedAndLeavesTheEarlierFile) {
  const test::Scratch folder;
  const Image image = noise({48, 48});
  Terrain terrain{Grid<float>(image.size())};
  for (std::size_t i = 0; i < image.size().area(); ++i) terrain.heights.values()[i] = image.values()[i].red;
  const auto check = [&](const fs::path& file, const std::function<void()>& write) {
    write();
    const std::string earlier = read_file(file);
    // Early, and at the very last byte, which most writers leave to an unchecked close.
    for (const std::size_t room : {std::size_t{100}, earlier.size() - 1}) {
      const auto write_in_room = [&] {
        const test::DiskQuota quota(room);
        write();
      };
      EXPECT_TRUE(test::failed(write_in_room, {file.string(), "File too large"})) << file << room;
    }
    EXPECT_TRUE(read_file(file) == earlier) << file;
    fs::remove(file);
    EXPECT_TRUE(fs::is_empty(folder.path())) << file;
  };
  for (const char* name : {"a.png", "a.tif", "a.jpg", "a.webp", "a.exr"}) {
    check(folder / name, [&] { write_image(folder / name, image); });
  }
  check(folder / "a.gif",
        [&] { write_animation(folder / "a.gif", 2, 10, [&](int) { return Image(image); }); });
  for (const char* name : {"h.exr", "h.tif", "h.png", "h.pfm", "h.asc", "h.csv", "h.raw", "h.obj", "h.ply"}) {
    check(folder / name, [&] { write_height_file(folder / name, terrain); });
  }
}

TEST(Output, AnImpossibleFolderOrFormatIsNamed) {
  const test::Scratch folder;
  write_file(folder / "plain", "");
  EXPECT_TRUE(
      test::failed([&] { write_image(folder / "plain/a.png", greys(2)); }, {"plain/a.png", "directory"}));
  EXPECT_TRUE(refused([&] { write_image(folder / "a.bmp", greys(2)); }, {"a.bmp", ".webp"}));
  EXPECT_TRUE(refused([&] { require_height_output("a.hgt"); }, {"a.hgt", ".exr"}));
}

TEST(Limits, MemoryIsRefusedBeforeItIsAskedFor) {
  EXPECT_TRUE(
      refused([] { require_memory(0x1p50, "a vast terrain"); }, {"a vast terrain needs 1048576.0 GiB"}));
  EXPECT_NO_THROW(require_memory(0x1p25, "a small terrain"));
}

TEST(Provenance, DigestIsTheStartOfSha1) { EXPECT_EQ(digest("abc"), "a9993e364706816a"); }

TEST(Provenance, TravelsWithItsInputAndNoticesAChange) {
  const test::Scratch folder;
  const fs::path input = folder / "before" / "données ]]> <1>.csv";
  write_file(input, "1,2\n3,4\n");
  Value scene = parse_toml("version = 1\n[terrain]\nhurst = 0.8");
  scene.set("terrain.input.file", input);
  const std::string text = provenance_text(scene, folder / "before/out/a.png");
  const Terrain terrain = read_height_file(input);
  const std::vector<std::string> names = {"a.png", "a.exr", "a.tif", "a.obj", "a.ply", "a.svg", "a.csv"};
  for (int i = 0; i < 5; ++i) write_height_file(folder / "before/out" / names[i], terrain, text);
  write_file(folder / "before/out/a.svg", "<svg>" + svg_provenance(text) + "</svg>");
  write_file(folder / "before/out/a.csv", commented_provenance(text) + "1,2\n");
  fs::rename(folder / "before", folder / "after");

  for (const std::string& name : names) {
    const Provenance found = read_provenance(folder / "after/out" / name);
    EXPECT_EQ(found.scarp_version, version()) << name;
    EXPECT_EQ(found.scene, parse_toml("version = 1\n[terrain]\nhurst = 0.8\n"
                                      "input.file = '../données ]]> <1>.csv'"));
    EXPECT_TRUE(changed_inputs(found).empty()) << name;
  }
  const Provenance found = read_provenance(folder / "after/out/a.png");
  const fs::path moved = folder / "after" / input.filename();
  write_file(moved, "1,2\n3,5\n");
  EXPECT_EQ(changed_inputs(found), std::vector{fs::canonical(moved)});
  fs::remove(moved);
  EXPECT_TRUE(refused([&] { changed_inputs(found); }, {"--set terrain.input.file="}));
}

TEST(Provenance, FitsInAGifWhichStillPlays) {
  const test::Scratch folder;
  const auto red = [](int) { return Image({8, 8}, {1, 0, 0}); };
  write_animation(folder / "a.gif", 2, 10, red);
  const Value scene = Value::Table{{"version", 1}, {"long", std::string(700, 'x')}};
  const std::string text = provenance_text(scene, folder / "b.gif");
  write_animation(folder / "b.gif", 2, 10, red, text);
  EXPECT_EQ(read_provenance(folder / "b.gif").scene, scene);
  EXPECT_EQ(read_image(folder / "b.gif"), read_image(folder / "a.gif"));
  EXPECT_TRUE(refused([&] { read_provenance(folder / "a.gif"); }, {"carries no recipe"}));
}

TEST(Provenance, OfAnyLengthFitsInEveryPicture) {
  const test::Scratch folder;
  const Value scene = Value::Table{{"version", format_version}, {"long", std::string(200'000, 'x')}};
  for (const char* name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.exr"}) {
    write_image(folder / name, greys(2), {.description = provenance_text(scene, folder / name)});
    EXPECT_TRUE(read_provenance(folder / name).scene == scene) << name;
    EXPECT_EQ(read_image(folder / name).size(), greys(2).size()) << name;
  }
}

TEST(Provenance, RefusesNoRecipeAndANewerOne) {
  const test::Scratch folder;
  write_image(folder / "plain.png", greys(2), {.description = "A holiday"});
  EXPECT_TRUE(refused([&] { read_provenance(folder / "plain.png"); }, {"plain.png", "no recipe"}));
  write_image(folder / "new.png", greys(2),
              {.description = provenance_text(parse_toml("version = 4"), "new.png")});
  EXPECT_TRUE(refused([&] { read_provenance(folder / "new.png"); }, {"new.png", "format version 4"}));
}

}  // namespace
}  // namespace scarp
