// The one door to Cairo.
#pragma once

#include <cairo.h>

#include <memory>
#include <string>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// Draws the sketch on `surface`, through `to_device`.
void draw_on(cairo_surface_t* surface, const cairo_matrix_t& to_device, const Sketch& sketch);

/// A view of the bitmap, which must outlast it.
CairoSurface surface_of(const Bitmap& bitmap);

/// A `cairo_write_func_t` whose closure is a `std::string`.
cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned int count);

void require_success(cairo_status_t status);

}  // namespace scarp
