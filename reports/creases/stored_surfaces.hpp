// Surfaces from another program, one for each seed: the files of a folder, the bands of a stack, or arrays.
// Each function takes at most `most` of them. It refuses too few to measure, and a surface that is there
// twice, which would pass for a crease.
#pragma once

#include <optional>
#include <string>

#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

CreaseSubject folder_subject(const std::string& name, std::optional<int> most,
                             const HeightFileOptions& reading);
CreaseSubject stack_subject(const std::string& name, std::optional<int> most, HeightFileOptions reading);
CreaseSubject arrays_subject(const std::string& name, const Value::Array& surfaces, std::optional<int> most,
                             const HeightFileOptions& reading);

}  // namespace scarp
