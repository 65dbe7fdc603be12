#include <ogr_api.h>

#include "scarp/core/geo/gdal_session.hpp"
#include "scarp/core/text_fields.hpp"
#include "scarp/tests/core/vector_fixtures.hpp"

namespace scarp::test {
namespace {

using Notes = std::vector<std::string>;

std::string kml(const std::string& body) { return "<kml><Document>" + body + "</Document></kml>"; }

std::string utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

class VectorFormats : public VectorTest {
 protected:
  /// Passes if all that it holds is one point at 70.25° W 33.51° S.
  static testing::AssertionResult is_the_camp(const OverlayFeatures& found, const std::string& name) {
    const Feature& first = found.features.front();
    if (found.features.size() != 1 || first.points.size() != 1)
      return testing::AssertionFailure() << "not one point";
    const Point at = first.points.front();
    if (first.name == name && std::hypot(at.x - 109.25, at.y - 123.01) < 1e-9)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << first.name << "' at " << at.x << ", " << at.y;
  }

  /// That point, with a text and a real number.
  void write_shapefile(const char* text, double number) const {
    const GdalSession session;
    const DatasetHandle file(GDALCreate(GDALGetDriverByName("ESRI Shapefile"), (folder_ / "camp.shp").c_str(),
                                        0, 0, 0, GDT_Unknown, nullptr));
    const char* options[] = {"ENCODING=", nullptr};
    OGRLayerH layer =
        GDALDatasetCreateLayer(file.get(), "camp", nullptr, wkbPoint, const_cast<char**>(options));
    for (const auto& [name, type] : {std::pair("name", OFTString), std::pair("height", OFTReal)})
      OGR_L_CreateField(layer, GdalHandle<OGR_Fld_Destroy>(OGR_Fld_Create(name, type)).get(), TRUE);
    const GdalHandle<OGR_F_Destroy> row(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
    OGR_F_SetFieldString(row.get(), 0, text);
    OGR_F_SetFieldDouble(row.get(), 1, number);
    OGRGeometryH point = OGR_G_CreateGeometry(wkbPoint);
    OGR_G_SetPoint_2D(point, 0, -70.25, -33.51);
    OGR_F_SetGeometryDirectly(row.get(), point);
    ASSERT_EQ(OGR_L_CreateFeature(layer, row.get()), OGRERR_NONE);
  }

  void add_to_zip(const std::string& member, const std::string& bytes) const {
    VSILFILE* stream = VSIFOpenL(("/vsizip/" + (folder_ / member).string()).c_str(), "wb");
    VSIFWriteL(bytes.data(), 1, bytes.size(), stream);
    VSIFCloseL(stream);
  }

  testing::AssertionResult is_refused(const std::string& name, const std::string& bytes,
                                      std::initializer_list<std::string> phrases) const {
    return refused([&] { read(name, bytes); }, phrases);
  }
};

TEST_F(VectorFormats, EveryWayOfSavingAPointGivesThatPoint) {
  const std::string feature =
      R"({"properties": {"name": "Cöl, <\"b>", "depth": NaN, "coordinates": ["a"]}, "geometry": {"coordinates": [-70.25, -33.51, null], "type": "Point"}, "type": "Feature"})";
  const std::string name = "<name>Cöl, &lt;\"b></name>";
  const std::string point = "<Point><coordinates>\n -70.25, -33.51, 0\n</coordinates></Point>";
  const std::pair<std::string, std::string> files[] = {
      {"a.geojson", feature},
      {"b.JSON", "\xef\xbb\xbf{\"features\": [\n" + feature + "\n], \"type\": \"FeatureCollection\"}\n"},
      {"c.geojsons", "\x1e" + feature + "\n"},
      {"d.gpx",
       "\n\n <?xml version='1.0'?><gpx><metadata><name>No</name></metadata><wpt lat='-33.51' lon='-70.25'>" +
           name + "</wpt></gpx>"},
      {"e.gpx",
       "<?xml version='1.0' encoding='windows-1252'?><gpx><trk><name>C\xf6l, &lt;\"b></name><trkseg><trkpt "
       "lon=' -70,25' lat='-33,51'><name>1</name></trkpt></trkseg></trk></gpx>"},
      {"f.kml", kml("<name>No</name><Folder><Placemark>" + name + point + "</Placemark></Folder>")},
      {"g.kml", kml("<Placemark><ExtendedData><Data name='NAME'><value><![CDATA[Cöl, "
                    "<\"b>]]></value></Data></ExtendedData>" +
                    point + "</Placemark>")},
      {"h.csv", "\xef\xbb\xbfLatitude, Longitude, Name\r\n-33.51, -70.25, \"Cöl, <\"\"b>\"\r\n,,\r\n"},
      {"i.csv", "sep=;\nname;lon;lat\nCöl, <\"b>;-70,25;-33,51\n"},
      {"j.txt", "Latitude and longitude of camps\n\nname\tLat (°S)\tLong (°W)\nCöl, <\"b>\t33.51\t70.25\n"},
      {"k.csv", "verbatimLatitude|decimalLatitude|decimalLongitude|name\n3|-33.51|-70.25|Cöl, <\"b>"},
      {"l.csv", "lat;lon;name\r\"33°30'36\"\"S\";W 70° 15′;Cöl, <\"b>\r"},
      {"m.csv", "# name;LATITUDE;N/S;LONGITUDE;E/W\nCöl, <\"b>;33.51;S;70.25;W\n"},
      {"n.csv", "name;geometry\nCöl, <\"b>;POINT Z (-70.25 -33.51 9)\n"},
      {"o.csv", "name;note;lon;lat\nCöl, <\"b>;\"two\nlines\";289.75;-33.51\n"}};
  for (const auto& [file, bytes] : files) {
    const OverlayFeatures found = read(file, bytes, {.field = "name"});
    EXPECT_TRUE(is_the_camp(found, "Cöl, <\"b>")) << file;
    EXPECT_EQ(found.notes, Notes()) << file;
  }
  EXPECT_TRUE(is_the_camp(
      read("p.txt", utf16("name\tlon\tlat\r\nCamp\t-70.25\t-33.51\r\n"), {.field = "name"}), "Camp"));
}

TEST(Degrees, MayHaveMinutesSecondsAndAHemisphere) {
  for (const char* text :
       {"-12.51", "12.51S", "s12,51", "12°30'36\" S", "-12:30:36", "12 30.6 S", "12d30m36sS", "−12° 30′ 36″"})
    EXPECT_NEAR(parse_degrees(text, "NS").value_or(0), -12.51, 1e-12) << text;
  EXPECT_EQ(parse_degrees("12d30m0s", "NS"), 12.5);
  EXPECT_EQ(parse_degrees("-0°30'", "EW"), -0.5);
  for (const char* text : {"12.5E", "12 75", "12.5 30", "1 2 3 4", "N", "12 -30"})
    EXPECT_EQ(parse_degrees(text, "NS"), std::nullopt) << text;
}

TEST_F(VectorFormats, InchMarksSwallowNoRows) {
  const auto found =
      read("pits.csv", "lon,lat,snow\n1,1,6\" deep\n2,2,\n3,3,9 \"\n4,4,7\"\n", {.field = "snow"});
  ASSERT_EQ(found.features.size(), 4);
  EXPECT_EQ(found.features[0].name, "6\" deep");
  EXPECT_TRUE(is_refused("ditto.csv", "lon,lat,snow\n1,1,\"\n2,2,\"\n", {"row 2", "quote"}));
}

TEST_F(VectorFormats, WhatHasNoPlaceIsCounted) {
  EXPECT_EQ(read("a.csv", "Camps\nname,lon,lat\n,deg,deg\n#1,1,2\nB,,\nC,3,NA\nChecked\n").notes,
            Notes{"has 4 features with no place: row 3, row 5, row 6, row 7."});
  EXPECT_EQ(read("b.geojsonl",
                 R"({"type": "Feature", "properties": {"n": 2.50}, "geometry": null})"
                 "\n"
                 R"({"type": "Polygon", "coordinates": [[]]})"
                 "\n"
                 R"({"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]})",
                 {.field = "n"})
                .notes,
            Notes{"has 2 features with no place: 2.5, feature 2."});
  EXPECT_EQ(
      read("c.kml",
           kml("<NetworkLink><name>More</name><Link><href>more.kml</href></Link></NetworkLink><Placemark/>"
               "<Placemark><Point><coordinates>1,2</coordinates></Point></Placemark>"))
          .notes,
      (Notes{"has 1 feature with no place: placemark 1.",
             "has 1 part left unopened, such as a link or a picture: More."}));
}

TEST_F(VectorFormats, ATrackIsALineWithoutItsLostFixes) {
  const std::string gpx =
      "<gpx><trk><trkseg><trkpt lon='10' lat='20'/><trkpt lon='0' lat='0'/><trkpt lon='13' "
      "lat='24'/></trkseg></trk></gpx>";
  const std::string track =
      "<Placemark><gx:MultiTrack><gx:Track><when>2020</when><gx:coord>10 20 5</gx:coord><gx:coord/>"
      "<gx:coord>0 0 0</gx:coord><gx:coord>13 24 5</gx:coord></gx:Track></gx:MultiTrack></Placemark>";
  for (const OverlayFeatures& found : {read("a.gpx", gpx), read("b.kml", kml(track)),
                                       read("c.csv", "lon,lat\n0,0\n50,20\n53,24\n", {.join = true})}) {
    EXPECT_NEAR(length_of(found.strokes()), 5, 1e-9);
    EXPECT_EQ(found.notes, Notes{"has 1 point at 0, 0 left out, as a lost fix."});
  }
  EXPECT_NEAR(length_of(read("d.csv", "lon,lat\n0,0\n30,0\n30,20\n", {.join = true}).strokes()), 50, 1e-9);
  EXPECT_EQ(read("a.gpx", gpx, {.layer = "track_points"}).features.size(), 2);
}

TEST_F(VectorFormats, AShapefilesTextIsAsItDeclaresAndItsNumbersAreShort) {
  const auto label = [&](const std::string& field) {
    return read_features(folder_ / "camp.shp", {.field = field}, world_frame());
  };
  write_shapefile("C\xf6l", 2871.4f);
  EXPECT_TRUE(is_the_camp(label("height"), "2871.4"));
  EXPECT_TRUE(refused([&] { label("name"); }, {"not UTF-8", ".cpg"}));
  write_file(folder_ / "camp.cpg", "1252");
  EXPECT_TRUE(is_the_camp(label("name"), "Cöl"));
}

TEST_F(VectorFormats, EveryFormatGivesItsFieldsAndItsThirdCoordinate) {
  const FeatureOptions options{.fields = {"NAME", "z"}};
  for (const OverlayFeatures& found :
       {read("a.csv", "lon,lat,name,z\n9,45,Camp,2.5\n", options),
        read("b.csv", "WKT,name\nPOINT Z (9 45 2.5),Camp\n", options),
        read(
            "a.geojson",
            R"({"properties": {"name": "Camp"}, "geometry": {"type": "Point", "coordinates": [9, 45, 2.5]}})",
            options),
        read("a.gpx", "<gpx><wpt lon='9' lat='45'><ele>2.5</ele><name>Camp</name></wpt></gpx>", options),
        read(
            "a.kml",
            kml("<Placemark><name>Camp</name><Point><coordinates>9,45,2.5</coordinates></Point></Placemark>"),
            options)})
    EXPECT_EQ(found.features.at(0).values, (Notes{"Camp", "2.5"}));
  write_shapefile("Camp", 2.5);
  EXPECT_EQ(read_features(folder_ / "camp.shp", {.fields = {"name", "height"}}, world_frame())
                .features.at(0)
                .values,
            (Notes{"Camp", "2.5"}));
  EXPECT_TRUE(refused([&] { read("c.csv", "lon,lat,name\n9,45,a\n", options); }, {"field 'z'", "name"}));
  EXPECT_TRUE(
      refused([&] { read("d.csv", "lon;lat;n\n9;45;1,200\n9;45;3.5\n", {.fields = {"n"}}); }, {"1,200"}));
}

TEST_F(VectorFormats, AGreatCircleRisesToItsVertexAndCrossesTheDateline) {
  // Midway between two places at 45° that are 90° apart, tan(latitude) = tan 45° / cos 45°.
  const FeatureOptions options{.join = true, .great_circles = true};
  double top = 90;
  for (const auto& line : read("a.csv", "lon,lat\n150,45\n-120,45\n", options).strokes()) {
    for (const Point at : line) {
      top = std::min(top, at.y);
      EXPECT_TRUE(at.x > 329.4 || at.x < 59.6) << at.x;
    }
  }
  EXPECT_NEAR(89.5 - top, std::atan(std::sqrt(2.0)) * 45 / std::atan(1.0), 1e-3);
  EXPECT_TRUE(refused([&] { read("b.csv", "lon,lat\n10,20\n-170,-20\n", options); }, {"antipodes"}));
}

TEST_F(VectorFormats, ArchivesAreReadAsWhatTheyHold) {
  write_shapefile("Camp", 3e6);
  for (const std::string name : {"camp.shp", "camp.shx", "camp.dbf"})
    add_to_zip("a.zip/data/" + name, read_file(folder_ / name));
  add_to_zip("a.zip/__MACOSX/data/._camp.shp", "?");
  add_to_zip("a.zip/README.txt", "?");
  EXPECT_TRUE(is_the_camp(read_features(folder_ / "a.zip", {.field = "height"}, world_frame()), "3000000"));
  add_to_zip("b.kmz/doc.kml",
             kml("<Placemark><Point><coordinates>-70.25,-33.51</coordinates></Point></Placemark>"));
  EXPECT_TRUE(is_the_camp(read_features(folder_ / "b.kmz", {}, world_frame()), ""));
  EXPECT_TRUE(is_refused("c.kmz", read_file(folder_ / "b.kmz").substr(0, 60), {"damaged"}));
}

TEST_F(VectorFormats, WhatCouldBeMisreadIsRefusedByItsCause) {
  EXPECT_TRUE(is_refused("a.csv", "lon,lat\n9,45\n9,4o\n", {"row 3", "lat", "4o"}));
  EXPECT_TRUE(is_refused("a.csv", "9,45\n9,45\n", {"lon and lat"}));
  EXPECT_TRUE(is_refused("a.csv", "name,lon,lat\nA,9,03,45,02\n", {"row 2 has 5 fields"}));
  EXPECT_TRUE(is_refused("a.csv", "from_lon,from_lat,to_lon,to_lat\n1,2,3,4\n", {"from_lon", "to_lon"}));
  EXPECT_TRUE(is_refused("a.csv", "name,lon,lat\nC\xf6l,9,45\n", {"line 2 is not UTF-8"}));
  EXPECT_TRUE(is_refused("a.csv", "lon,lat\n500000,4000000\n", {"too large"}));
  EXPECT_TRUE(is_refused("a.csv", "WKT\nPOINT (1\n", {"row 2", "not WKT"}));
  for (const std::string vertex : {"[null, 45]", "[NaN, 45]", "[\"9\", 45]", "[9]", "9", "[[9, 45]]", "{}"}) {
    EXPECT_TRUE(is_refused("a.geojson", R"({"type": "LineString", "coordinates": [[9, 45], )" + vertex + "]}",
                           {"feature 1", "not all numbers"}))
        << vertex;
  }
  EXPECT_TRUE(is_refused("a.geojson", "{\"type\":\n", {"not valid JSON", "line 2"}));
  EXPECT_TRUE(is_refused("a.gpx", "\n<gpx>\n<wpt lon='9' lat='4o'/></gpx>", {"line 3", "4o"}));
  EXPECT_TRUE(is_refused("a.gpx", "<gpx><wpt lon='9' lat='45'/>", {"cut short"}));
  EXPECT_TRUE(is_refused("a.kml",
                         kml("<Placemark><Point><coordinates>9,5,45,2</coordinates></Point></Placemark>"),
                         {"9,5,45,2"}));
  EXPECT_TRUE(is_refused("a.kml", kml("<NetworkLink/>"), {"links", "not opened"}));
  EXPECT_TRUE(is_refused("a.xlsx", "PK", {".csv"}));
}

}  // namespace
}  // namespace scarp::test
