#pragma once

#include "scarp/core/rasters/raster.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {

/// Text as it is stored: samples, and the header of a grid that has a place.
struct TextHeights {
  Grid<float> samples;
  std::string header;  ///< Of an ESRI or GRASS grid, spelt as GDAL takes it. Empty for a matrix.
  std::optional<double> nodata;
  std::vector<std::string> notes;
};

enum class TextShape { any, points };

/// An ESRI or GRASS grid if the text opens like one, and otherwise a matrix or a list of points.
TextHeights parse_text_heights(std::string_view text, std::optional<Labels> labels,
                               TextShape shape = TextShape::any);

/// A matrix as spreadsheets, NumPy, pandas and R save one, or three columns of x, y and z. Unset `labels` are
/// recognised, or refused if unclear.
TextHeights parse_matrix(const std::vector<TextLine>& lines, const std::vector<TextLine>& comments,
                         std::optional<Labels> labels, TextShape shape);

/// Whether the word is one by which some kind of text grid gives its size, its place or its holes.
bool is_grid_key(std::string_view word);

bool opens_as_text_grid(const std::vector<TextLine>& lines);
TextHeights parse_text_grid(const std::vector<TextLine>& lines);

struct ListedPoint {
  double x = 0;
  double y = 0;
  float height = 0;
  int line = 0;
};

/// Points of a regular grid, in any order; one that is not listed is a hole. Refuses scattered points.
TextHeights grid_points(const std::vector<ListedPoint>& points);

/// The header of an ESRI grid. With no place, its unit cells hang from the origin, which stands for none.
std::string esri_header(const std::optional<Georeference>& place, Size size);

}  // namespace scarp
