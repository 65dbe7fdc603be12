// A sketch as SVG, PDF or pixels. Each gives the same bytes for the same sketch and fonts.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

class Artwork;

/// A drawing made elsewhere, which goes over a sketch.
struct PlacedArtwork {
  PageBox box;
  std::shared_ptr<const Artwork> artwork;
};

/// One line for HTML or SVG, as content or as a quoted attribute.
std::string escape_xml(std::string_view text);

/// Text stays text, and pictures are inside as PNG. `metadata` is an element to put after the title.
std::string to_svg(const Sketch& sketch, std::string_view metadata = "",
                   std::span<const PlacedArtwork> artworks = {});

/// One page, with its fonts embedded and its pictures kept without loss. `subject` is ASCII.
std::string to_pdf(const Sketch& sketch, const std::string& subject = "",
                   std::span<const PlacedArtwork> artworks = {});
/// That subject, from the bytes of a PDF; empty if it has none.
std::string pdf_subject(std::string_view pdf);

/// Paints over `image`, which spans the page. A pixel that no mark touches keeps its value exactly.
void paint(const Sketch& sketch, Image& image);

/// Whether the name ends in .pdf or .svg.
bool is_vector_name(const std::filesystem::path& file);
/// Writes a PDF or an SVG that carries `recipe`, whole or not at all.
void write_vectors(const std::filesystem::path& file, const Sketch& sketch, const std::string& recipe,
                   std::span<const PlacedArtwork> artworks = {});

}  // namespace scarp
