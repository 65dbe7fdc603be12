// Crowds of symbols as pixels. Cairo needs seconds for 100,000, most of which lie buried under others.
#pragma once

#include <span>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

/// A circle, or a polygon of a few corners, with an opaque fill.
bool is_symbol(const Sketch::Element& element);

/// A place on the page is at `place × scale + shift` in the pixels.
Bitmap symbol_pixels(std::span<const Sketch::Element> symbols, Point scale, Point shift, Size size);

}  // namespace scarp
