// A drawing that was made elsewhere, as SVG or PDF. It is only ever drawn again through Cairo, so nothing of
// it but paths, letters and pixels reaches a file that scarp writes: no script, link or metadata.
#pragma once

#include <filesystem>
#include <functional>

#include "scarp/core/drawing/canvas.hpp"

namespace scarp {

/// For one thread at a time.
class Artwork {
 public:
  /// Refuses an SVG that needs another file, and a PDF of several pages.
  explicit Artwork(const std::filesystem::path& file);

  /// Its own size, in millimetres.
  const PageBox& page() const { return page_; }

  /// Stretches it over `box`, which `to_device` carries onto the surface.
  void draw_on(cairo_surface_t* surface, const cairo_matrix_t& to_device, const PageBox& box) const;

  /// An `<svg>` element that fills `box`, with its letters as outlines. Its ids begin with `prefix`.
  std::string svg(const PageBox& box, const std::string& prefix) const;

  /// On white.
  Image pixels(Size size) const;

 private:
  PageBox page_;
  std::function<void(cairo_t*)> draw_;  ///< In points.
};

}  // namespace scarp
