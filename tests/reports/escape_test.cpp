#include "scarp/reports/escape.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdio>

#include "scarp/core/drawing/output.hpp"
#include "scarp/reports/pages/tables.hpp"

namespace scarp {
namespace {

TEST(Escape, XmlCannotOpenATagOrLeaveAnAttribute) {
  EXPECT_EQ(escape_xml("<b a=\"1\" c='2'>&\x01é"), "&lt;b a=&quot;1&quot; c=&apos;2&apos;&gt;&amp; é");
}

TEST(Escape, MarkdownStaysOneLineOfText) {
  EXPECT_EQ(escape_markdown("*a* [b](c) <i>|\n`d`"),
            "&#42;a&#42; &#91;b&#93;(c) &lt;i&gt;&#124; &#96;d&#96;");
  EXPECT_EQ(escape_markdown("    - item"), "&#45; item");
  EXPECT_EQ(escape_markdown("1. item"), "1&#46; item");
  EXPECT_EQ(escape_markdown("% comment"), "&#37; comment");
  for (const char* plain : {"0.75", "-0.5", "hurst = 0.6, seed = 7", "12", ""}) {
    EXPECT_EQ(escape_markdown(plain), plain);
  }
}

TEST(Escape, LatexRunsNoCommand) {
  EXPECT_EQ(escape_latex("\\input{a_b} 5% & $"), "\\textbackslash{}input\\{a\\_b\\} 5\\% \\& \\$");
  EXPECT_EQ(escape_latex("π/5 ± 1"), "$\\pi$/5 $\\pm$ 1");
}

TEST(Escape, CsvKeepsNumbersAndDisarmsFormulas) {
  EXPECT_EQ(escape_csv("-1.5e-3"), "-1.5e-3");
  EXPECT_EQ(escape_csv("=SUM(A1)"), "'=SUM(A1)");
  EXPECT_EQ(escape_csv("a, \"b\""), "\"a, \"\"b\"\"\"");
  EXPECT_EQ(escape_csv(""), "");
}

TEST(Escape, AShellReadsTheWordBack) {
  for (const std::string word : {"plain.toml", "it's $(echo no) `echo no` *\n\"x\" \\", ""}) {
    // NOLINTNEXTLINE(bugprone-command-processor): the shell is what is being tested against.
    FILE* shell = popen(("printf '[%s]' " + escape_shell(word)).c_str(), "r");
    std::array<char, 100> echoed{};
    const std::size_t length = std::fread(echoed.data(), 1, echoed.size(), shell);
    pclose(shell);
    EXPECT_EQ(std::string(echoed.data(), length), "[" + word + "]");
  }
}

TEST(Escape, ASlugIsOneSafeName) {
  EXPECT_EQ(slug("../../Été à Zürich/ H=0.6!"), "ete-a-zurich-h-0-6");
  EXPECT_EQ(slug("Zu\u0308rich, Łódź"), "zurich-lodz");
  EXPECT_EQ(slug("山"), "");
  EXPECT_EQ(slug(std::string(500, 'a')).size(), 60);
}

TEST(Tables, EachFormatHoldsTheSameCells) {
  const Table table{"t", "At 5%", {{"Base"}, {"Index", Align::right}}, {{"a|b, c", "1.5"}}};
  EXPECT_EQ(to_csv(table), "Base,Index\n\"a|b, c\",1.5\n");
  EXPECT_EQ(to_markdown(table), "| Base | Index |\n| :-- | --: |\n| a&#124;b, c | 1.5 |\n");
  for (const char* part : {"\\caption{At 5\\%}", "{tabular}{lr}", "a\\textbar{}b, c & 1.5 \\\\\n"}) {
    EXPECT_NE(to_latex(table).find(part), std::string::npos) << part;
  }
}

}  // namespace
}  // namespace scarp
