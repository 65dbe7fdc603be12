// The shapes of heaped cloud.
#include "scarp/render/media/heap_tile.hpp"

#include "scarp/tests/render/stage.hpp"

namespace scarp::test {
namespace {

TEST(Entrainment, LowersTowersAndLeavesBasesAlone) {
  const auto tile = [](Entrainment entrainment) {
    return HeapTile({.coverage = 0.15f, .thickness = 1},
                    {.tile = 11,
                     .rise = 0.23f,
                     .billow = 0.34f,
                     .softness = 0,
                     .depth = 280,
                     .taper = 1.3f,
                     .turrets = 2,
                     .entrainment = entrainment},
                    70);
  };
  const auto area = [](const HeapTile& heaps, int storey) {
    int cells = 0;
    for (int index = 0; index < HeapTile::side * HeapTile::side; ++index)
      cells += heaps.inside()(index % HeapTile::side, index / HeapTile::side, storey) > 0 ? 1 : 0;
    return cells;
  };
  const HeapTile free = tile(Entrainment::weak);
  const HeapTile mixed = tile(Entrainment::strong);
  EXPECT_EQ(area(mixed, 3), area(free, 3));
  EXPECT_GT(area(mixed, 12), 0);
  EXPECT_LT(area(mixed, 12), 0.9 * area(free, 12));
}

}  // namespace
}  // namespace scarp::test
