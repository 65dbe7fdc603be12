#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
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
  explicit Grid(Size size) : size_(size), values_(size.area()) {}
  Grid(Size size, const T& fill) : size_(size), values_(size.area(), fill) {}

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
  /// Takes its zeros from the system, so that a large raster's pages are first touched by the threads that
  /// fill it, and not by one thread beforehand.
  template <class U>
  struct Zeroed {
    using value_type = U;
    static_assert(alignof(U) <= alignof(std::max_align_t));

    Zeroed() = default;
    template <class Other>
    Zeroed(const Zeroed<Other>& /*other*/) {}

    U* allocate(std::size_t count) {
      if (void* memory = std::calloc(count, sizeof(U))) return static_cast<U*>(memory);
      throw std::bad_alloc();
    }
    void deallocate(U* memory, std::size_t /*count*/) { std::free(memory); }
    void construct(U* place) {
      if constexpr (!std::is_arithmetic_v<U>) std::construct_at(place);
    }
    bool operator==(const Zeroed&) const = default;
  };

  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * size_.width + column;
  }

  Size size_;
  std::vector<T, Zeroed<T>> values_;
};

}  // namespace scarp
