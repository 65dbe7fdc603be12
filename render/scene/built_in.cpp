// The plugins in each folder named kinds/, which CMake lists.
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/trees/species.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

// clang-format off
#define SCARP_ENTRY(name) Entry name();
namespace views {
using Entry = ViewEntry;
#include "views.inc"
}
namespace styles {
using Entry = StyleEntry;
#include "styles.inc"
}
namespace clouds {
using Entry = CloudEntry;
#include "clouds.inc"
}
namespace trees {
using Entry = TreeEntry;
#include "trees.inc"
}
namespace marks {
using Entry = MarkEntry;
#include "marks.inc"
}
#undef SCARP_ENTRY

#define SCARP_ENTRY(name) kinds::name(),
std::deque<ViewEntry> ViewEntry::built_in() {
  namespace kinds = views;
  return {
#include "views.inc"
  };
}
std::deque<StyleEntry> StyleEntry::built_in() {
  namespace kinds = styles;
  return {
#include "styles.inc"
  };
}
std::deque<CloudEntry> CloudEntry::built_in() {
  namespace kinds = clouds;
  return {
#include "clouds.inc"
  };
}
std::deque<TreeEntry> TreeEntry::built_in() {
  namespace kinds = trees;
  return {
#include "trees.inc"
  };
}
std::deque<MarkEntry> MarkEntry::built_in() {
  namespace kinds = marks;
  return {
#include "marks.inc"
  };
}
#undef SCARP_ENTRY
// clang-format on

}  // namespace scarp
