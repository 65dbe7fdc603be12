#pragma once

#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/heights/text_fields.hpp"

namespace scarp {

/// A matrix as spreadsheets, NumPy, pandas and R save one. Unset `labels` are recognised, or refused if
/// unclear.
Grid<float> parse_matrix(const std::vector<TextLine>& lines, std::optional<Labels> labels);

/// An ESRI ASCII grid if the text opens like one, and otherwise a matrix.
StoredHeights parse_text_heights(std::string_view text, std::optional<Labels> labels,
                                 Wanted wanted = Wanted::samples);

/// The nearest float. A number beyond any float becomes a hole.
float to_sample(double number);

}  // namespace scarp
