#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace scarp {

struct Size {
  int width = 0;
  int height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

/// A row-major raster. Row 0 is north (or the top of a picture) and column 0 is west.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, const T& fill = T{}) : size_(size), values_(size.area(), fill) {}

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  bool empty() const { return values_.empty(); }

  T& operator()(int column, int row) { return values_[index(column, row)]; }
  const T& operator()(int column, int row) const { return values_[index(column, row)]; }

  std::span<T> row(int y) { return values().subspan(index(0, y), size_.width); }
  std::span<const T> row(int y) const { return values().subspan(index(0, y), size_.width); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  bool operator==(const Grid&) const = default;

 private:
  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * size_.width + column;
  }

  Size size_;
  std::vector<T> values_;
};

}  // namespace scarp
