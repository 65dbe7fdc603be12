#pragma once

#include "scarp/render/settings.hpp"

namespace scarp {

/// A date and a time with its zone, as RFC 3339 writes them. The seconds may be left out.
Codec<Moment> moment_codec();

}  // namespace scarp
