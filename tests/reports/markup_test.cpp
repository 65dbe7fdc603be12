// Code and formulas in a study's text.
#include "scarp/reports/study/markup.hpp"

#include <regex>

#include "scarp/reports/study/tex.hpp"
#include "scarp/tests/reports/gallery_support.hpp"

namespace scarp::test {
namespace {

using Kind = TextSpan::Kind;

RichText spans(std::string_view text) { return read_caption(text, Markup::code_and_formulas); }

/// The elements of a formula, without their attributes, rows or the tags of single tokens.
std::string outline(std::string_view tex) {
  const std::string bare =
      std::regex_replace(to_mathml(tex, FormulaStyle::in_line), std::regex(" [^>]*>"), ">");
  return std::regex_replace(bare, std::regex("</?(math|mrow|mi|mn|mo|mspace)>"), "");
}

TEST(Markup, LeavesOrdinaryProseAsText) {
  for (const char* text : {"costs $5 and $10", "$5-$10", "$5, or 10$.", "US$5 or 6US$", "from 5$ to 10$",
                           "$HOME/$USER", "${A}/${B}", "$PATH:$(pwd)", "$5/$.50", "rated $$ or $$$",
                           "a $ b $ c", "one ` tick", "*a* _b_ <i>c</i> \\\\server\\d", "$", "$$", "$a\\"}) {
    EXPECT_EQ(spans(text), RichText{{text}});
  }
  EXPECT_EQ(spans("\\$x\\$ and \\`y\\`"), RichText{{"$x$ and `y`"}});
}

TEST(Markup, FindsCodeAndFormulas) {
  const TextSpan x{to_mathml("x", FormulaStyle::in_line), Kind::formula};
  EXPECT_EQ(spans("pay $5 for ($x$)"), (RichText{{"pay $5 for ("}, x, {")"}}));
  EXPECT_EQ(spans("`$x$  y` `` a`b ``"), (RichText{{"$x$  y", Kind::code}, {" "}, {"a`b", Kind::code}}));
  EXPECT_EQ(spans("$2^{-H}$ $2 - H$").size(), 3);
  EXPECT_EQ(spans("$$\n x\n$$"), (RichText{{to_mathml("x", FormulaStyle::display), Kind::formula}}));
  EXPECT_EQ(read_paragraphs("a\r\n  ```c\r\n  $x$\r\n\r\n    y\r\n  ```\r\nb", Markup::code_and_formulas),
            (std::vector<RichText>{{{"a"}}, {{"$x$\n\n  y\n", Kind::listing, "c"}}, {{"b"}}}));
}

TEST(Tex, GroupsAsTexDoes) {
  EXPECT_EQ(outline("2^{-H}"), "<msup>2−H</msup>");
  EXPECT_EQ(outline("x^12"), "<msup>x1</msup>2");
  EXPECT_EQ(outline("x^2_i"), "<msubsup>xi2</msubsup>");
  EXPECT_EQ(outline("\\frac\\pi5 < \\sqrt[3]{a}"), "<mfrac>π5</mfrac>&lt;<mroot>a3</mroot>");
  EXPECT_EQ(outline("\\sum_{k=0}^n \\mathbb{R}\\mathbf{v}"), "<munderover>∑k&#61;0n</munderover>ℝ𝐯");
  EXPECT_EQ(outline("\\begin{matrix}a&b\\\\c\\end{matrix}"),
            "<mtable><mtr><mtd>a</mtd><mtd>b</mtd></mtr><mtr><mtd>c</mtd></mtr></mtable>");
}

TEST(Tex, RefusesWhatItCannotSet) {
  for (const auto& [tex, phrase] : {std::pair<std::string, std::string>{"\\href{a}{b}", "\\href is unknown"},
                                    {"{a", "'}' is missing"},
                                    {"a}", "out of place"},
                                    {"a^", "argument"},
                                    {"\\text{a", "'}'"},
                                    {"\\left(a", "\\right"},
                                    {std::string(9999, '{'), "too deeply"}}) {
    EXPECT_TRUE(refused([&, &text = tex] { outline(text); }, {phrase}));
  }
}

constexpr const char* marked = R"~([[section]]
title = "A"
text = '''
$x^2$ and `<b>`, $\text{<script>*a*}$

```{raw} html
</code><script>


``
```'''
caption = "$y$"
figure = [{ text = "`z`" }])~";

TEST_F(GalleryTest, CodeAndFormulasStayInsideTheirElements) {
  build(marked);
  const std::string html = read_file(out_ / "index.html");
  const std::string markdown = read_file(out_ / "a.md");
  EXPECT_TRUE(has(html, "<code>&lt;b&gt;</code>") && has(html, "<code>z</code>"));
  EXPECT_TRUE(has(html, "<code>&lt;/code&gt;&lt;script&gt;\n\n\n``\n</code></pre>"));
  EXPECT_TRUE(has(markdown, "</span> and `<b>`, <span>") && has(markdown, "`z`"));
  EXPECT_TRUE(has(markdown, "\n```text\n</code><script>\n\n\n``\n```\n"));
  for (const std::string& page : {html, markdown})
    EXPECT_TRUE(has(page, "<msup>") && has(page, "<mi>y</mi>") && has(page, "&lt;script&gt;&#42;a&#42;"));
  EXPECT_TRUE(refused([&] { study("[[section]]\ntext = '$\\nope$'"); }, {"study.toml:7", "\\nope"}));
}

TEST_F(GalleryTest, TheTextOfVersions1And2StaysPlain) {
  for (const char* version : {"version = 1\n", "version = 2\n"}) {
    head_ = version;
    const std::string html = fresh(marked).at("index.html");
    EXPECT_TRUE(has(html, "$x^2$ and `&lt;b&gt;`, $\\text{") && has(html, "$y$") && has(html, "`z`"));
    EXPECT_FALSE(has(html, "<math") || has(html, "<pre"));
  }
}

}  // namespace
}  // namespace scarp::test
