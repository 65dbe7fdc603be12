// The kinds of value that only a scene's tables take.
#pragma once

#include "scarp/core/settings/combinators.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

Codec<std::string> projection_codec();
Codec<PictureSize> picture_size_codec();
Codec<Background> background_codec();
Codec<Aovs> layers_codec();
Codec<CameraPose> pose_codec();
inline Codec<Interval> interval_codec() {
  return takes::rising_pair<Interval>({"[low, high], with low below high"});
}
Codec<Interval> interval_within(double least, double most);
Codec<std::vector<CoverLayer>> cover_layers_codec();
Codec<int> bits_codec();
Codec<Look> look_codec();
Codec<DrapeClasses> classes_codec();
inline Codec<PagePosition> position_codec() {
  return takes::choice<PagePosition>(
      {"top-left", "top-right", "bottom-left", "bottom-right", "top", "bottom", "left", "right"});
}

/// Text that is set on a picture.
Codec<std::string> label_codec();

/// A date and a time with its zone, as RFC 3339 writes them. The seconds may be left out.
Codec<Moment> moment_codec();

}  // namespace scarp
