// Surfaces from another program, one for each seed: the files of a folder, the bands of a file, or arrays.
// Each function takes at most `most` of them. It refuses a surface that is there twice, which would pass for
// a crease.
#pragma once

#include "scarp/reports/subjects/subject.hpp"

namespace scarp {

Subject folder_subject(const std::string& name, std::optional<int> most, const HeightFileOptions& reading);
/// One surface if it is a picture, has one band or `reading` names one, and otherwise a stack.
Subject file_subject(const std::string& name, std::optional<int> most, const HeightFileOptions& reading);
Subject arrays_subject(const std::string& name, const Value::Array& surfaces, std::optional<int> most,
                       const HeightFileOptions& reading);

}  // namespace scarp
