#include "scarp/render/scene/setting_codecs.hpp"

namespace scarp {

void OverlaySettings::declare(Parameters& p) {
  p.add(
      "file", file, takes::path(),
      "Points, lines and areas: GeoJSON, GPX, KML, KMZ, Shapefile, GeoPackage, a table, or a zip of those.");
  p.add("colour", colour, takes::colour(), "The colour of its marks.");
  p.add("width", width, takes::number(0, 20),
        "Of its lines, in points at the printed size. Dots grow with it.");
  p.add("label", label, takes::text(), "A field whose text names each feature. If unset, none is named.");
  p.add("fill", fill, takes::number(0, 1), "The opacity of its areas.");
  p.add("dashed", dashed, takes::on_off(), "Dashes its lines, which tells them apart in grey.");
  p.add("join", join, takes::on_off(), "Joins its points into one line, in order, as for a track in a CSV.");
  p.add("layer", layer, takes::text(), "One layer of the file. If unset, all are drawn.");
  p.add("crs", crs, takes::text(),
        "Its coordinate system, such as EPSG:32632. If unset, the file's, or else the terrain's.");
  p.add("title", title, label_codec(),
        "What its marks stand for, in a key below the picture. If unset, it has none.");
}

void LabelSettings::declare(Parameters& p) {
  p.add("text", text, label_codec(), "What it says. It may have several lines.");
  p.add("at", at, place_codec(), "The place that it points to.");
  p.add("colour", colour, takes::colour(), "The colour of its letters and its leader.");
}

void LegendSettings::declare(Parameters& p) {
  p.add("north", north, takes::on_off(), "An arrow to true north, as it is at the picture's centre.");
  p.add("scale", scale, takes::on_off(),
        "A scale bar. In perspective it lies on the ground, and is true there.");
  p.add("colours", colours, takes::on_off(), "A bar for each ramp of colour: the heights' and each drape's.");
  p.add("axes", axes, takes::on_off(),
        "A frame with ticks on a map, labels on a graticule, or x, y and height on a block.");
  p.add("coordinates", coordinates, takes::choice<AxisCoordinates>({"own", "degrees"}),
        "What a map's frame shows: the terrain's own coordinates, or longitude and latitude.");
  p.add("grid", grid, takes::on_off(), "Carries the ticks of a map's frame across it as lines.");
  p.add("contours", contours, takes::on_off(),
        "Labels the contours, if there are any, and states their interval.");
  p.add("height-title", height_title, label_codec(),
        "What the colour bar and the axis call the heights. If unset, Height.");
  p.add("font", font, takes::text(),
        "An installed font family for all text. Others fill in the scripts it lacks.");
  p.add("font-size", font_size, takes::number(2, 144),
        "In points at the printed size. If unset, 8, or less on a picture under 70×45 mm.");
}

}  // namespace scarp
