#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/rasters/text_raster.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

using test::refused;

Grid<float> parsed(std::string_view text, std::optional<Labels> labels = {}) {
  return parse_text_heights(text, labels).samples;
}

TEST(TextHeights, EveryWayOfSavingAMatrixReadsTheSame) {
  Grid<float> expected({3, 2});
  std::ranges::copy(std::array{5.5f, -2.0f, 547.0f, 9.0f, 0.25f, 7.0f}, expected.values().begin());
  for (const char* text : {
           "5.5,-2,547\n9,0.25,7",
           "5.5, -2, 547\r\n9, .25, +7\r\n\r\n",
           "5.5,-2,547,\r9,0.25,7,\r,,,\r",
           "5,5;-2;547\n9;0,25;7\n",
           "sep=;\n5,5;−2;547\n9;0,25;7\n",
           "5,5 -2 547\n9 0,25 7\n",
           "\"5,5\",\"-2\",\"547\"\n\"9\",\"0,25\",\"7\"\n",
           "5.5\t-2\t547\n9\t0.25\t7\n",
           "   5.5   -2  547\n\n     9 0.25    7\n",
           "# NumPy\n5.500000e+00 -2.000000e+00 5.470000e+02\n9.000000e+00 2.500000e-01 7.000000e+00\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5.5,-2,547\n\"2\",9,0.25,7\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 5.5 -2 547\n\"2\" 9 0.25 7\n",
           "V1,V2,V3\n5.5,-2,547\n9,0.25,7\n",
           ",0,1,2\n0,5.5,-2,547\n1,9,0.25,7\n",
           "row,a,b,c\nnorth,5.5,-2,547\nsouth,9,0.25,7\n",
           "Survey of 2024,,\nExported,2025,\n,,\n5.5,-2,547\n9,0.25,7\nSource: us,,\n",
           "name,a,b,c\n\"north\nridge\",5.5,-2,547\n\"a \"\"low\"\"\r\nridge\",9,0.25,7\n",
           ("north: 1:30N\nsouth: 0:30S\neast: 3E\nwest: 0\nrows: 2\ncols: 3\nmultiplier: 0.5\n"
            "11 -4 1094\n18 .5 14\n"),
           "x,y,z\nm,m,m\n0,0,9\n20,5,547\n10,0,0.25\n0,5,5.5\n20,0,7\n10,5,-2\n",
           ",lat,lon,elevation\n0,0,0,9\n1,5,20,547\n2,0,10,0.25\n3,5,0,5.5\n4,0,20,7\n5,5,10,-2\n",
           ",,,\n,5.5,-2,547\n,9,0.25,7\n",
           "NCOLS 3\r\nNROWS\t2\r\nxllcenter 0\r\nyllcenter 0\r\ncellsize 2,5\r\n5,5 -2\r\n547 9 0,25 7",
       }) {
    EXPECT_EQ(parsed(text), expected) << text;
  }
  EXPECT_EQ(parsed("0,1,2\n5.5,-2,547\n9,0.25,7\n", Labels::top), expected);
  EXPECT_EQ(parsed("0m,5m,10m\n5.5,-2,547\n9,0.25,7\n", Labels::top), expected);
  EXPECT_EQ(parsed("Saved,2025-01-02,10:30\n5.5,-2,547\n9,0.25,7\n"), expected);
  EXPECT_EQ(parsed(",10,20,30\n40,5.5,-2,547\n30,9,0.25,7\n", Labels::both), expected);
  EXPECT_EQ(parsed("1.234;987.000\n2.500;12.125\n")(0, 0), 1.234f);
  EXPECT_EQ(parsed("0,1,2\n3,4,5\n").size(), (Size{3, 2}));
}

TEST(TextHeights, MissingValuesAreHolesInPlace) {
  for (const std::string hole :
       {"", "NaN", "nan", "NA", "#N/A", "#DIV/0!", "#NV", "#Н/Д", "####", "Err:502", "inf", "1e300"}) {
    const Grid<float> heights = parsed(fmt::format("{0},8,2,7\n3,4,9,{0}\n", hole));
    ASSERT_EQ(heights.size(), (Size{4, 2})) << hole;
    EXPECT_TRUE(std::isnan(heights(0, 0)) && std::isnan(heights(3, 1))) << hole;
    EXPECT_EQ(heights(3, 0), 7) << hole;
  }
  EXPECT_EQ(parsed("a,b,c\n5,2,\n3,9,\n").size(), (Size{3, 2}));
  EXPECT_EQ(parsed("NaN,NaN\n1,2\nNaN,NaN\n").size(), (Size{2, 3}));
}

TEST(TextHeights, ALineThatCouldBeARowIsNeverLeftOutInSilence) {
  for (const char* text : {"void,void,4\n5,6,2\n7,8,2\n", "5,6,2\n7,8,2\n-,-,-\n", "5,6,2\n#3,1,9\n7,8,2\n",
                           ",,\n5,6,2\n7,8,2\n", "30 m\n5 6 2\n7 8 2\n", "step=30\n5,6,2\n7,8,2\n",
                           "# nodata is -99\n5,6,2\n7,8,2\n"}) {
    const TextHeights matrix = parse_text_heights(text, {});
    EXPECT_EQ(matrix.samples.height(), 2) << text;
    ASSERT_EQ(matrix.notes.size(), 1U) << text;
    EXPECT_NE(matrix.notes[0].find("was not read"), std::string::npos);
  }
  for (const char* text : {"# Saved in 2024\na,b,c\n5,6,2\n7,8,2\nSource: us\n", ",0,1\n0,6,2\n1,8,2\n"})
    EXPECT_TRUE(parse_text_heights(text, {}).notes.empty()) << text;
}

TEST(TextHeights, WhatIsWrongOrUnclearIsRefusedByLine) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"1,2,3\n4,5\n", "line 2 has 2 values"},
      {"1,2,3\n4,5,6\n7,8,9,3\n", "line 3 has 4"},
      {"1,2,3\n\n4,5O,6\n", "line 3, column 2: '5O'"},
      {"1,2x,3\n4,5,6\n7,8,9\n", "line 1, column 2: '2x'"},
      {"5,6\n7,8\n\"1,204.5\",\"1,310.2\"\n",
       "line 3, column 1: '1,204.5' is not a number; save it with no mark"},
      {"\"1,204.5\",\"1,310.2\"\n5,6\n7,8\n", "line 1, column 1"},
      {"12m,13m,14m\n5,6,2\n7,8,2\n", "set labels to top"},
      {"5,6,2\n7,8,2\n9O1,9O2,9O3\n", "line 3, column 1: '9O1'"},
      {"1,2\n,\n3,4\n", "line 2 is an empty row"},
      {"1,234;987\n2,500;12\n", "decimals or thousands"},
      {"1.234;987\n2.500;12\n", "'1.234' may mark thousands"},
      {"5;6\n1.234,5;7\n", "no mark between thousands"},
      {"5;6\n1\u00a0234,5;7\n", "no mark between thousands"},
      {"5;6\n1\u202f234;1\u2019250\n", "no mark between thousands"},
      {"1.234,5\t1.250,5\n1.300,5\t1.310,5\n",
       "line 1, column 1: '1.234,5' is not a number; save it with no mark"},
      {"1 203.5,1 210,3\n1 198,1 204.5,4\n", "between thousands"},
      {",a,b\nn,5,6\ns,1,9\nTotal,6,15\n", "line 4: the numbers labelled 'Total'"},
      {"a,b,Mean\n5,7,6\n1,9,5\n", "line 1: the numbers labelled 'Mean'"},
      {"1,5;2\n3;1.234\n", "one decimal mark"},
      {"0,1,2\n5.5,-2,547\n9,0.25,7\n", "Set labels"},
      {",10,20,30\n40,5.5,-2,547\n30,9,0.25,7\n", "Set labels"},
      {"id,a,b,c\n1,5,6,2\n2,7,9,2\n3,1,1,2\n", "Set labels"},
      {"x,y,z\n0,0,5\n1,0,6\n2,1,7\n3.4,1,8\n", "off the grid"},
      {"x,y,z\n0,0,5\n1,0,6\n0,1,7\n1,0,8\n", "lines 3 and 5 give one place two heights"},
      {"north: 0\nsouth: 2\neast: 2\nwest: 0\nrows: 2\ncols: 2\n1 2\n3 4\n", "north above south"},
      {"3 ncols\n2 nrows\n-99 nodata_value\n-99 7 8\n5 6 9\n",
       "line 1, '3 ncols', looks like part of a grid's header"},
      {"Survey\nncols 3\nnrows 2\ncellsize 5\n1 7 8\n5 6 9\n", "line 2, 'ncols 3'"},
      {"NODATA = -99,,\n-99,7,8\n5,6,9\n", "header"},
      {"run,a,b\n#1,1.5,2.5\nlast,5.5,6.5\nspare,4.5,0.5\n", "line 2 may be a comment"},
      {"1\n2\n3\n", "at least 2×2"},
      {"only words\n", "no numbers"},
      {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3 x\n", "line 5: 'x'"},
      {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3 4 5\n", "but 5 follow"},
      {"ncols 2\nnrows 2\n1 2\n3 4\n", "cellsize"}};
  for (const auto& bad : cases) EXPECT_TRUE(refused([&] { parsed(bad.first); }, {bad.second})) << bad.first;
}

TEST(TextHeights, AnEsriGridKeepsItsCellSizeOrItsLackOfOne) {
  const test::Scratch folder;
  Terrain terrain{parsed("5,6,2\n7,8,2\n")};
  write_height_file(folder / "a.asc", terrain);
  EXPECT_FALSE(read_height_file(folder / "a.asc").cell_size);
  terrain.cell_size = {1, 1};
  write_height_file(folder / "a.asc", terrain);
  EXPECT_EQ(read_height_file(folder / "a.asc").cell_size.value().east, 1);
}

TEST(Text, IsUtf8UnlessAMarkSaysOtherwise) {
  const test::Scratch folder;
  write_file(folder / "é a.csv",
             "\xef\xbb\xbf"
             "7,2\r\n3,4\r\n");
  EXPECT_EQ(read_height_file(folder / "é a.csv").heights(0, 0), 7);
  write_file(folder / "a.toml", "\xef\xbb\xbfversion = 1\r\n");
  EXPECT_EQ(load_toml(folder / "a.toml"), parse_toml("version = 1"));
  EXPECT_EQ(decode_text({"\xff\xfe\x37\0\xe9\0", 6}), "7é");
  EXPECT_EQ(decode_text({"\xfe\xff\0\x37\0\xe9", 6}), "7é");
  EXPECT_EQ(decode_text("7\xe9", "ISO-8859-1"), "7é");
  EXPECT_TRUE(refused([] { decode_text({"7\0,\0", 4}); }, {"not UTF-8"}));
  EXPECT_TRUE(refused([] { decode_text("7\xc3"); }, {"not UTF-8"}));
  EXPECT_TRUE(refused([] { decode_text("7", "Runes"); }, {"Runes"}));
  write_file(folder / "b.csv", "Survey\nH\xf6he\n7,2\n3,4\n");
  EXPECT_TRUE(refused([&] { read_height_file(folder / "b.csv"); }, {"b.csv", "line 2 is not UTF-8"}));
}

}  // namespace
}  // namespace scarp
