// The kinds of value that only a scene's tables take.
#pragma once

#include "scarp/render/settings.hpp"

namespace scarp {

Codec<std::string> projection_codec();
Codec<PictureSize> picture_size_codec();
Codec<Background> background_codec();
Codec<Layers> layers_codec();
Codec<CameraPose> pose_codec();
Codec<Interval> interval_within(double least, double most);
Codec<std::vector<CoverLayer>> cover_layers_codec();
Codec<int> bits_codec();
Codec<Look> look_codec();

/// Text that is set on a picture.
Codec<std::string> label_codec();

}  // namespace scarp
