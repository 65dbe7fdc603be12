#include <cmath>
#include <numbers>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

using test::refused;

/// In square units of the page, painted at ten pixels to the unit.
double inked_area(const Sketch& sketch) {
  Image image({static_cast<int>(10 * sketch.width), static_cast<int>(10 * sketch.height)}, {0, 0, 0, 0});
  paint(sketch, image);
  double area = 0;
  for (const Rgba& pixel : image.values()) area += pixel.alpha / 100;
  return area;
}

TEST(Sketch, ACrowdOfSymbolsHasTheirAreaAndTheirOrder) {
  Sketch crowd{60, 30};
  for (int i = 0; i < 200; ++i) {
    const Point at{1.5 + 2.97 * (i % 20), 1.5 + 2.97 * std::floor(i / 20.0)};
    const Pen pen{.stroke = black_ink, .fill = black_ink, .width = 0.2};
    if (i % 2 == 0) crowd.circle(at, 1, pen);
    if (i % 2 == 1) crowd.box(PageBox{at.x, at.y, at.x, at.y}.grown(1), pen);
  }
  crowd.circle({1.5, 1.5}, 0.5, {.fill = rgb(0xff0000)});
  EXPECT_NEAR(inked_area(crowd), 100 * (std::numbers::pi * (1.21 + 0.01) + 4.8), 2);
  Image image({600, 300}, {0, 0, 0, 0});
  paint(crowd, image);
  EXPECT_NEAR(image(15, 15).red, 1, 1e-6);
  EXPECT_EQ(image(22, 15).red, 0);
}

TEST(Sketch, InksTheAreaOfEachShapeAcrossStrips) {
  Sketch line{40, 40};
  line.line({{5, 5}, {14, 17}, {23, 29}}, {.stroke = black_ink, .width = 2});
  EXPECT_NEAR(inked_area(line), 30 * 2 + std::numbers::pi, 0.1);

  Sketch ring{40, 40};
  ring.shape({PageBox{5, 5, 35, 35}.corners(), PageBox{10, 10, 20, 20}.corners()}, {.fill = black_ink});
  EXPECT_NEAR(inked_area(ring), 800, 0.01);

  Sketch page{40, 40};
  page.inset({0, 0, 20, 20}, std::make_shared<Sketch>(ring));
  EXPECT_NEAR(inked_area(page), 200, 0.01);
}

TEST(Sketch, PutsAPictureOnItsOwnPixelsUnchanged) {
  Image picture({7, 5});
  for (int i = 0; Rgba & pixel : picture.values())
    pixel.green = srgb_to_linear(static_cast<float>(7 * i++) / 255);
  Sketch sketch{20, 20};
  sketch.picture({3.3, 2.2, 10.3, 7.2}, picture);
  const Rgba untouched{0.123f, 4, 0.5f};
  Image page({20, 20}, untouched);
  paint(sketch, page);
  for (int i = 0; i < 35; ++i) EXPECT_EQ(page(3 + i % 7, 2 + i / 7), picture(i % 7, i / 7));
  EXPECT_EQ(page(2, 2), untouched);
}

TEST(Sketch, KeepsTextAsTextAndItsRecipeInBothVectorFormats) {
  Sketch sketch{25.4, 50.8, "/Subject <FEFF0041>"};
  sketch.text({1, 9}, "<b>&\x01\xff Ψ", {.size = 3, .halo = white_paper});
  EXPECT_NE(to_svg(sketch).find(">&lt;b&gt;&amp; \uFFFD Ψ</text>"), std::string::npos);
  const std::string pdf = to_pdf(sketch);
  for (const char* part : {"/MediaBox [ 0 0 72 144 ]", "/FontFile2", "LiberationSans"}) {
    EXPECT_NE(pdf.find(part), std::string::npos) << part;
  }
  EXPECT_EQ(pdf.find("CreationDate"), std::string::npos);

  const test::Scratch folder;
  Value scene;
  scene.set("label", "(a) ]]> 富士\\");
  for (const char* name : {"a.pdf", "a.svg"}) {
    write_vectors(folder / name, sketch, provenance_text(scene, folder / name));
    EXPECT_EQ(read_provenance(folder / name).scene, scene) << name;
  }
}

TEST(Type, MeasuresAndWrapsByTheFontsOwnWidths) {
  // A digit of Helvetica is 0.556 em wide.
  EXPECT_NEAR(text_width("2048", {.size = 10}), 22.24, 0.02);
  EXPECT_NEAR(text_box({0, 0}, "2048", {.size = 10, .anchor = Anchor::middle, .angle = -90}).top, -11.12,
              0.02);
  EXPECT_EQ(wrapped("diamond-square\n12 34", {.size = 1}, 5),
            (std::vector<std::string>{"diamond-", "square", "12 34"}));
}

TEST(Type, NamesAMissingFontOrLetter) {
  require_font("liberation sans", "font");
  EXPECT_TRUE(refused([] { require_font("No Such Face", "legend.font"); }, {"No Such Face", "legend.font"}));
  Sketch sketch;
  sketch.text({}, "Ψ Ж ø", {});
  require_letters(sketch, "font");
  sketch.text({}, "a\U0004ABCD", {});
  EXPECT_TRUE(refused([&] { require_letters(sketch, "font"); }, {"U+4ABCD"}));
}

TEST(Type, LabelsNumbersToTheirStep) {
  EXPECT_EQ(number_label(-0.1 * 3, 0.1), "−0.3");
  EXPECT_EQ(number_label(-1e-17, 0.05), "0");
  EXPECT_EQ(number_label(5'090'000, 2000), "5090000");
  EXPECT_EQ(multiples(0.1, 0.1, 0.3).size(), 3U);
  EXPECT_EQ(round_steps(499, 5000), (std::vector<double>{200, 500, 1000, 2000, 5000}));
}

TEST(PlainLines, HaveNoCharacterThatBreaksALineOrAnSvg) {
  EXPECT_EQ(plain_line("a\nb\u2028c\xef\xbf\xbf!"), "a b c !");
}

TEST(EnlargedPictures, KeepTheirColourUpToTheirEdge) {
  Sketch sketch{16, 16};
  sketch.picture(sketch.page(), Image({2, 2}, {0, 0, 0}));
  Image page({16, 16}, {1, 1, 1});
  paint(sketch, page);
  EXPECT_EQ(page, Image({16, 16}, {0, 0, 0}));
}

TEST(Ticks, FallOnRoundValues) {
  const auto labels = [](const std::vector<Tick>& ticks) {
    std::string text;
    for (const Tick& tick : ticks) text += tick.label + " ";
    return text;
  };
  EXPECT_EQ(labels(linear_ticks(-7, 27)), "−5 0 5 10 15 20 25 ");
  EXPECT_EQ(labels(linear_ticks(0.1, 0.1 * 3)), "0.10 0.15 0.20 0.25 0.30 ");
  EXPECT_EQ(labels(logarithmic_ticks(0.9, 60)), "1 2 5 10 20 50 ");
  EXPECT_EQ(labels(logarithmic_ticks(1e-12, 3e-11)), "10⁻¹² 2×10⁻¹² 5×10⁻¹² 10⁻¹¹ 2×10⁻¹¹ ");
  EXPECT_EQ(labels(logarithmic_ticks(1, 1e4)), "1 10 100 1000 10⁴ ");
}

}  // namespace
}  // namespace scarp
