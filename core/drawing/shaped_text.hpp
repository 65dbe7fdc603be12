// Text laid out by Pango.
#pragma once

#include <pango/pangocairo.h>

#include <memory>
#include <mutex>
#include <string>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

/// Text laid out with an em of `em` units and no hinting, so that it scales exactly. Pango's fonts may be
/// used by one thread at a time, so this holds a lock for as long as it lives.
class ShapedText {
 public:
  static constexpr double em = 100;

  ShapedText(const std::string& words, const TextStyle& style);

  PangoLayout* layout() const { return layout_.get(); }
  double width() const;

 private:
  std::unique_lock<std::mutex> lock_;
  std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout_;
};

/// How far along its width the anchor lies, from 0 to 1.
inline double anchor_share(Anchor anchor) { return static_cast<int>(anchor) / 2.0; }

}  // namespace scarp
