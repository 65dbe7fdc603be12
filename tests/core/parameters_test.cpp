#include "scarp/core/parameters.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

using test::refused;

enum class Finish { matte, glossy };

struct Lamp {
  double power = 1;
  int count = 2;
  bool lit = false;
  Finish finish = Finish::matte;
  std::optional<Size> size;

  void declare(Parameters& p) {
    p.add("power", power, takes::number(0, 10), "");
    p.add("count", count, takes::whole(1, 5), "");
    p.add("lit", lit, takes::on_off(), "");
    p.add("finish", finish, takes::choice<Finish>({"matte", "glossy"}), "");
    p.add("size", size, takes::size(1, 100, Unit::pixels), "");
  }
};

Lamp read_lamp(std::string_view text) {
  Lamp lamp;
  parameters_of(lamp).read(parse_toml(text, {.source = "lamp.toml"}), "lamp");
  return lamp;
}

TEST(Parameters, WriteWhatTheyRead) {
  Lamp lamp = read_lamp("power = 0.8\nfinish = 'glossy'\nsize = '30 × 20'\ncount = 3.0");
  EXPECT_EQ(to_toml(parameters_of(lamp).write()),
            "power = 0.8\ncount = 3\nlit = false\nfinish = \"glossy\"\nsize = \"30x20\"\n");
}

TEST(Parameters, ListEveryProblemWithItsLineAndTheNearestName) {
  EXPECT_TRUE(
      refused([] { read_lamp("pwoer = 1\n\ncount = 9\nfinish = 'glosy'"); },
              {"lamp.toml:1: unknown lamp key 'pwoer'. Did you mean 'power'?", "lamp.toml:3: lamp.count = 9",
               "from 1 to 5", "lamp.toml:4:", "Did you mean 'glossy'?"}));
}

TEST(Parameters, RefuseValuesThatOnlyLookRight) {
  for (const char* text :
       {"power = nan", "power = true", "count = 2.5", "lit = 1", "size = '3x'", "size = 0"}) {
    EXPECT_TRUE(refused([&] { read_lamp(text); }, {"is not allowed"})) << text;
  }
}

TEST(Toml, AssignmentsNeedNoQuotes) {
  Value settings = parse_toml("filters = [{ radius = 1 }]");
  for (const char* text : {"a.b=-1", "a.c=#fff", "a.d=960x540", "e=[1, 2]", "f=.5", "filters.1.radius=2"}) {
    apply_assignment(settings, text);
  }
  EXPECT_EQ(
      to_inline_toml(settings),
      R"({ filters = [{ radius = 2 }], a = { b = -1, c = "#fff", d = "960x540" }, e = [1, 2], f = 0.5 })");
}

TEST(Toml, TextIsWrittenAsAsciiAndReadsBack) {
  Value table;
  table.set("title", "Étude \"山\"\n\\");
  const std::string text = to_toml(table);
  for (const char letter : text) EXPECT_LT(static_cast<unsigned char>(letter), 128);
  EXPECT_TRUE(parse_toml(text) == table);
}

TEST(Toml, ReadsFilesAsWindowsSavesThem) {
  EXPECT_TRUE(parse_toml("\xEF\xBB\xBFz = 1\r\na = 2\r\n") == parse_toml("z = 1\na = 2"));
}

TEST(Toml, RefusesANewerVersionByName) {
  EXPECT_TRUE(refused([] { check_format_version(parse_toml("version = 4")); }, {"version 4", "newer"}));
}

}  // namespace
}  // namespace scarp
