#include "scarp/render/surfaces/style.hpp"

#include <climits>

namespace scarp {

#define SCARP_ENTRY(name) StyleEntry name();
namespace styles {
#include "styles.inc"
}
#undef SCARP_ENTRY

const std::vector<StyleEntry>& all_styles() {
  static const std::vector<StyleEntry> entries = [] {
#define SCARP_ENTRY(name) styles::name(),
    std::vector<StyleEntry> all = {
#include "styles.inc"
    };
#undef SCARP_ENTRY
    std::ranges::sort(all, {}, [](const StyleEntry& entry) {
      return std::pair(entry.enumerator ? static_cast<int>(*entry.enumerator) : INT_MAX, entry.name);
    });
    return all;
  }();
  return entries;
}

void StyleDefaults::use_white_light() const {
  sky = {.model = SkyModel::uniform, .radiance = 0.36};
  sun.irradiance = 3.6;
  if (view == ViewKind::globe) sun.elevation = 48;
  if (view == ViewKind::map) image.tone = Tone::linear;
}

}  // namespace scarp
