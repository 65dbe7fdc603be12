// White land in black water, unlit.
#include "scarp/render/surfaces/style.hpp"

namespace scarp::styles {
namespace {

class Mask final : public Surface {
 public:
  Mask(const SurfaceSettings& /*settings*/, const Substrate& /*substrate*/) {}

  Rgb from_afar(float /*altitude*/, const Vec3& /*normal*/) const override { return Rgb(1); }
  Rgb cut_face(const Vec3& /*position*/, float /*depth*/) const override { return Rgb(0); }
  Rgb sea_from_above(const Water& /*water*/, float /*depth*/) const override { return Rgb(0); }
};

void set_mask_defaults(PictureSettings& settings, const SceneFacts& facts) {
  use_white_light(settings, facts);
  settings.image.tone = Tone::linear;
  settings.image.background = {Background::Kind::colour, rgb(0x000000)};
}

}  // namespace

StyleEntry mask() {
  return {.name = "mask",
          .summary = "white land in black water",
          .enumerator = Style::mask,
          .keys = {always(
              {ignores_if(true, "the style mask is unlit",
                          {"sun", "sky", "ice", "clouds", "mist", "drape", "contours", "surface.contours",
                           "surface.contour-interval", "view.graticule", "view.shading", "view.shadows",
                           "water.colour", "water.clarity", "water.waves", "image.bounces"})})},
          .sea = {.rule = DefaultSea::Rule::always, .plane_share = 0.5},
          .is_lit = false,
          .set_defaults = set_mask_defaults,
          .make = make_surface<Mask>};
}

}  // namespace scarp::styles
