// Pictures as other programs read them.
#include <gtest/gtest.h>
#include <webp/decode.h>

#include <array>

#include "scarp/core/colour.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/image.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

TEST(PictureFormats, AHalfTransparentWebpKeepsItsColour) {
  const test::Scratch folder;
  const float grey = srgb_to_linear(100 / 255.f);
  write_image(folder / "a.webp", Image({16, 16}, {grey / 2, grey / 2, grey / 2, 0.5f}),
              {.description = "kept"});
  const std::string bytes = read_file(folder / "a.webp");
  std::array<std::uint8_t, 16 * 16 * 4> samples{};
  ASSERT_TRUE(WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                 samples.data(), samples.size(), 16 * 4));
  EXPECT_NEAR(samples[1], 100, 2);
  EXPECT_EQ(samples[3], 128);
  EXPECT_NEAR(read_image(folder / "a.webp")(8, 8).green, grey / 2, 0.003);
  EXPECT_EQ(read_description(folder / "a.webp"), "kept");
}

TEST(PictureFormats, AWebpAnimationHasEachFrameAndItsDescription) {
  const test::Scratch folder;
  const auto frame = [](int index) { return Image({8, 8}, {0.3f * static_cast<float>(index), 0, 0, 1}); };
  write_animation(folder / "a.webp", 3, 10, frame, "kept");
  const std::string bytes = read_file(folder / "a.webp");
  int frames = 0;
  for (std::size_t at = 0; (at = bytes.find("ANMF", at + 1)) != std::string::npos;) ++frames;
  EXPECT_EQ(frames, 3);
  EXPECT_EQ(read_description(folder / "a.webp"), "kept");
}

TEST(PictureFormats, ATiffCarriesAnSrgbProfileWithNoDate) {
  const test::Scratch folder;
  write_image(folder / "a.tif", Image({4, 4}));
  // A profile's header has its colour spaces, its date and then its signature.
  using namespace std::string_literals;
  EXPECT_NE(read_file(folder / "a.tif").find("RGB XYZ \x07\xb2\0\1\0\1\0\0\0\0\0\0acsp"s), std::string::npos);
}

}  // namespace
}  // namespace scarp
