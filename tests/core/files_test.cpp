// What a write keeps and removes, and how much of a path is published.
#include "scarp/core/files.hpp"

#include <fstream>
#include <set>

#include "scarp/core/height_file.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

using Names = std::set<std::string>;

/// Those of `names` that are gone after `written` is written among them.
Names removed_by(const std::string& written, const Names& names) {
  const test::Scratch folder;
  for (const std::string& name : names) std::ofstream(folder / name) << "earlier";
  write_file(folder / written, "new");
  Names removed;
  for (const std::string& name : names) {
    if (!fs::exists(folder / name)) removed.insert(name);
  }
  return removed;
}

TEST(SideFiles, GoWithTheFileThatIsReplaced) {
  const Names sides = {"a.tif.aux.xml", "a.tif.OVR", "a.tif.msk", "A.Tfw",
                       "a.tifw",        "a.wld",     "a.prj",     "a.rrd"};
  Names all = sides;
  all.insert({"a.tif", "a.pdf", "a.depth.exr", "a.depth.exr.aux.xml", "ab.tfw", "a.tif.xml", "a.pgw"});
  EXPECT_EQ(removed_by("a.tif", all), sides);
  EXPECT_EQ(removed_by("a.jpg", {"a.jpg", "a.jgw", "a.jpg.aux.xml"}), (Names{"a.jgw", "a.jpg.aux.xml"}));
  EXPECT_EQ(removed_by("a.raw", {"a.raw", "a.hdr"}), Names{"a.hdr"});
  EXPECT_EQ(removed_by("a.asc", {"a.asc", "a.prj", "a.png"}), Names{"a.prj"});
}

TEST(SideFiles, OfOtherFilesStay) {
  for (const char* owner : {"a.grd", "a.shp", "A.BIL", "a.xyz", "a.unheard-of"})
    EXPECT_EQ(removed_by("a.asc", {"a.asc", "a.prj", owner}), Names{}) << owner;
  EXPECT_EQ(removed_by("a.asc", {"a.asc", "a.prj", "a.jpg", "a.jgw"}), Names{});
  EXPECT_EQ(removed_by("a.png", {"a.png", "a.jpg", "a.wld"}), Names{});
  EXPECT_EQ(removed_by("a.tif", {"a.tif", "a.tiff", "a.tfw", "A.tif", "A.tif.ovr"}), Names{});
  EXPECT_EQ(removed_by("a.png", {"a.prj", "a.wld"}), Names{});
  EXPECT_EQ(removed_by("a.pdf", {"a.pdf", "a.prj"}), Names{});
}

TEST(SideFiles, StayIfTheWriteFails) {
  const test::Scratch folder;
  for (const char* name : {"a.png", "a.pgw"}) write_file(folder / name, "earlier");
  EXPECT_TRUE(
      test::failed([&] { write_stream(folder / "a.png", [](std::ostream&) { fail("no"); }); }, {"a.png"}));
  EXPECT_TRUE(fs::exists(folder / "a.pgw"));
}

TEST(Permissions, PassToTheNewFileAndItsSideFiles) {
  const test::Scratch folder;
  Terrain terrain{Grid<float>({4, 4}, 1)};
  terrain.georeference = Georeference{0, 4, 1, 1};
  constexpr fs::perms closed = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  for (const char* name : {"a.tif", "a.png", "a.asc", "a.stl"}) {
    write_file(folder / name, "earlier");
    fs::permissions(folder / name, closed);
    write_height_file(folder / name, terrain);
  }
  for (const char* name : {"a.tif", "a.png", "a.pgw", "a.png.aux.xml", "a.asc", "a.stl"})
    EXPECT_EQ(fs::status(folder / name).permissions(), closed) << name;
}

TEST(PublishedPaths, NameOnlyTheFoldersThatWereTyped) {
  const test::Scratch top;
  const fs::path home = top / "ann";
  write_file(home / "data/dem.tif", "heights");
  const auto published = [&](const fs::path& from, const fs::path& typed, const fs::path& folder) {
    return published_path(marked_path(from, typed), folder).string();
  };
  EXPECT_EQ(published(home, "data/dem.tif", home / "figures"), "../data/dem.tif");
  EXPECT_EQ(published(home, "./data/dem.tif", home / "data"), "dem.tif");
  EXPECT_EQ(published(home, "data/dem.tif", top / "public"), "data/dem.tif");
  EXPECT_EQ(published(home / "data", "dem.tif", home / "figures"), "dem.tif");
  EXPECT_EQ(published(home / "data", "dem.tif", "/elsewhere"), "dem.tif");
  EXPECT_EQ(published("", home / "data/dem.tif", top.path()), "dem.tif");
  EXPECT_EQ(published("", home / "data/dem.tif", home / "data/figures"), "../dem.tif");

  fs::create_directory_symlink(home / "data", top / "linked");
  fs::create_symlink(home / "data/dem.tif", top / "link.tif");
  EXPECT_EQ(published(top.path(), "link.tif", top / "public"), "../link.tif");
  EXPECT_EQ(published(top.path(), "linked/dem.tif", top / "public"), "../linked/dem.tif");
  EXPECT_EQ(published(top.path(), "linked/dem.tif", top / "linked"), "dem.tif");
}

}  // namespace
}  // namespace scarp
