#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "scarp/core/pictures/srgb.hpp"

namespace scarp {

std::vector<std::uint8_t> srgb_profile() {
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::vector<std::uint8_t> bytes(size);
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  // It is stamped with the time. This is 1970-01-01, in big-endian words.
  constexpr std::array<std::uint8_t, sizeof(cmsDateTimeNumber)> epoch = {0x07, 0xb2, 0, 1, 0, 1};
  std::ranges::copy(epoch, bytes.begin() + offsetof(cmsICCHeader, date));
  return bytes;
}

}  // namespace scarp
