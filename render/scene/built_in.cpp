// The plugins in each folder named kinds/, which CMake lists.
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/trees/species.hpp"
#include "scarp/render/views/view.hpp"

// These need the entries' types.
#include "clouds.inc"
#include "marks.inc"
#include "styles.inc"
#include "trees.inc"
#include "views.inc"

namespace scarp {

std::deque<ViewEntry> ViewEntry::built_in() { return views::all(); }
std::deque<StyleEntry> StyleEntry::built_in() { return styles::all(); }
std::deque<CloudEntry> CloudEntry::built_in() { return clouds::all(); }
std::deque<TreeEntry> TreeEntry::built_in() { return trees::all(); }
std::deque<MarkEntry> MarkEntry::built_in() { return marks::all(); }

}  // namespace scarp
