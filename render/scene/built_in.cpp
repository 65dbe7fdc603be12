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
namespace {

/// Those with enumerators come first, each at its own.
template <class Entry>
std::deque<Entry> in_order(const std::deque<Entry>& entries) {
  std::deque<Entry> ordered(
      std::ranges::count_if(entries, [](const Entry& entry) { return entry.enumerator.has_value(); }));
  for (const Entry& entry : entries)
    (entry.enumerator ? ordered.at(static_cast<int>(*entry.enumerator)) : ordered.emplace_back()) = entry;
  return ordered;
}

}  // namespace

std::deque<ViewEntry> ViewEntry::built_in() { return in_order(views::all()); }
std::deque<StyleEntry> StyleEntry::built_in() { return in_order(styles::all()); }
std::deque<CloudEntry> CloudEntry::built_in() { return in_order(clouds::all()); }
std::deque<TreeEntry> TreeEntry::built_in() { return in_order(trees::all()); }
std::deque<MarkEntry> MarkEntry::built_in() { return marks::all(); }

}  // namespace scarp
