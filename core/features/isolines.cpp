#include "scarp/core/features/isolines.hpp"

#include <gdal_alg.h>

#include <algorithm>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/gdal_session.hpp"

namespace scarp {
namespace {

CPLErr keep_line(double level, int count, double* xs, double* ys, void* lines) {
  Isoline& line = static_cast<std::vector<Isoline>*>(lines)->emplace_back(Isoline{level});
  for (int i = 0; i < count; ++i) line.points.push_back({xs[i], ys[i]});
  return CE_None;
}

}  // namespace

std::vector<Isoline> isolines(const Grid<float>& values, double interval, int stride, Bounds limits,
                              double base) {
  const GdalSession session;
  const Size size{(values.width() - 1) / stride + 1, (values.height() - 1) / stride + 1};
  std::vector<Isoline> lines;
  {
    // It hands over its last lines as it is destroyed.
    const GdalHandle<GDAL_CG_Destroy> generator(
        GDAL_CG_Create(size.width, size.height, FALSE, 0, 1, 0, keep_line, &lines));
    std::vector<double> row(size.width);
    for (int y = 0; y < size.height; ++y) {
      // In intervals, since GDAL's tolerances are absolute.
      for (int x = 0; x < size.width; ++x)
        row[x] =
            (std::clamp<double>(values(x * stride, y * stride), limits.min, limits.max) - base) / interval;
      if (GDAL_CG_FeedLine(generator.get(), row.data()) != CE_None)
        fail("cannot trace contours" + session.detail());
    }
  }
  for (Isoline& line : lines) {
    line.level = base + line.level * interval;
    // GDAL counts from a cell's corner.
    for (Point& point : line.points) point = {(point.x - 0.5) * stride, (point.y - 0.5) * stride};
  }
  return lines;
}

}  // namespace scarp
