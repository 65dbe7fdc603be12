#include <nlohmann/json.hpp>

#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

TEST_F(Program, ScoutListsScenesThatRender) {
  const Outcome outcome = shell(
      "scarp scout lewis -o views --count 2 --json --set terrain.size=33 --set image.size=24 --set "
      "surface.style=clay");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json views = nlohmann::json::parse(outcome.out);
  ASSERT_EQ(views.size(), 2);
  EXPECT_TRUE(std::filesystem::exists(views[1]["picture"].get<std::string>()));
  EXPECT_TRUE(ends(0, "scarp render -o large.png " + views[0]["scene"].get<std::string>()));
  EXPECT_TRUE(ends(2, "scarp scout lewis -o views --count 0", {"count"}));
}

}  // namespace
}  // namespace scarp::test
