// Terrain as triangles, wound anticlockwise from outside. A sphere becomes a closed globe.
#pragma once

#include "scarp/core/height_file.hpp"

namespace scarp {

/// With x east, y north and z up, in the heights' unit.
void write_obj(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output);
void write_ply(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output);

/// A closed solid with walls and a flat base, in millimetres.
void write_stl(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output);

/// With x east, y up and z south, in metres, as glTF has it.
void write_glb(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output);

/// The description that `write_glb` stored; empty if there is none.
std::string glb_description(const std::filesystem::path& file);

/// The error that an STL or glTF is simplified to, in the heights' unit.
double mesh_error(const Terrain& terrain, const MeshOptions& options);

}  // namespace scarp
