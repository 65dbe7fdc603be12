#include <nlohmann/json.hpp>

#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

using Audits = Program;

TEST_F(Audits, ReadEveryKindOfSourceAndGateABuild) {
  write_file(folder / "scene.toml", "terrain = { algorithm = 'fbm', size = 129, seed = 5 }");
  const Outcome outcome = shell(
      "scarp generate fbm --size 129 --seed 5 -o one.exr >/dev/null && mkdir few && cp one.exr few\n"
      "scarp audit scene.toml one.exr few fbm --seeds 1 --size 129 --against one.exr --check --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto list = nlohmann::json::parse(outcome.out);
  ASSERT_EQ(list.size(), 4U);
  EXPECT_EQ(list[0]["checks"], list[1]["checks"]);
  EXPECT_EQ(list[0]["checks"], list[2]["checks"]);
  EXPECT_NE(list[0]["checks"], list[3]["checks"]);
  EXPECT_EQ(list[1]["name"], "one.exr");
  EXPECT_EQ(list[1]["surfaces"], 1);
  EXPECT_EQ(list[1]["checks"].size(), 8U);
  EXPECT_TRUE(list[1]["checks"]["crease"].is_null());
  EXPECT_EQ(list[1]["checks"]["seam"]["flagged"], false);
  EXPECT_EQ(list[1]["realism"], list[1]["against"][0]["realism"]);
  EXPECT_TRUE(ends(2, "scarp audit one.exr --hurst 0.5", {"hurst"}));
}

TEST_F(Audits, WriteAReportWhoseCellsLeadToTheirEvidence) {
  const Outcome outcome = shell("scarp audit square fbm --seeds 2 --size 129 --check -o report");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_NE(outcome.err.find("flagged square"), std::string::npos) << outcome.err;
  const std::string page = read_file(folder / "report/index.html");
  for (const char* part : {R"(href="#figure--audit-lattice-1-square" class="warning")",
                           R"(id="figure--audit-lattice-1-square")", "at least 8 surfaces"})
    EXPECT_NE(page.find(part), std::string::npos) << part;
  EXPECT_NE(read_file(folder / "report/report.md").find("](audit-lattice-1-square.svg)"), std::string::npos);
  for (const char* file :
       {"audit-lattice-1-square.svg", "audit-checks.tex", "audit-realism.csv", "audit.csv", "audit.json"})
    EXPECT_TRUE(std::filesystem::exists(folder / "report" / file)) << file;
  EXPECT_TRUE(ends(2, "scarp creases -o report", {"holds an audit"}));
}

}  // namespace
}  // namespace scarp::test
