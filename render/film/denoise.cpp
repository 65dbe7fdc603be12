#include "scarp/render/film/denoise.hpp"

#ifdef SCARP_DENOISER
#include <OpenImageDenoise/oidn.hpp>
#endif

#include "scarp/core/parallel.hpp"

namespace scarp {

#ifdef SCARP_DENOISER

void require_denoiser() {}

void denoise(Film& film) {
  oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
  device.set("numThreads", thread_count());
  device.set("setAffinity", false);
  device.commit();
  Image clean = film.radiance;
  oidn::FilterRef filter = device.newFilter("RT");
  const auto attach = [&](const char* name, Image& image) {
    filter.setImage(name, image.values().data(), oidn::Format::Float3, image.width(), image.height(), 0,
                    sizeof(Rgba));
  };
  attach("color", film.radiance);
  attach("albedo", film.albedo);
  attach("normal", film.normal);
  attach("output", clean);
  filter.set("hdr", true);
  filter.commit();
  filter.execute();
  if (const char* cause = nullptr; device.getError(cause) != oidn::Error::None) {
    fail(std::string("Open Image Denoise failed: ") + cause);
  }
  // Where there is no surface there was no noise, and the filter would leak light into clear pixels.
  for (std::size_t i = 0; i < clean.values().size(); ++i) {
    if (film.albedo.values()[i].alpha > 0) film.radiance.values()[i] = clean.values()[i];
  }
}

#else

void require_denoiser() {
  refuse(
      "image.denoise needs Open Image Denoise 2, which this build of scarp did not find. Install it and "
      "build again, or raise image.samples instead.");
}

void denoise(Film& /*film*/) { require_denoiser(); }

#endif

}  // namespace scarp
