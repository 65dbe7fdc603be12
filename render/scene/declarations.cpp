#include <fmt/format.h>

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/render/scene/tables.hpp"
#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {
namespace {

Codec<double> share() { return takes::number(0, 1); }
Codec<double> degrees(double min, double max) { return takes::number(min, max, Unit::degrees); }
Codec<double> bearing() { return degrees(-360, 360); }

Codec<double> metres(double min, double max) {
  Codec<double> codec = takes::number(min, max);
  codec.allowed.text += ", in metres";
  return codec;
}

}  // namespace

void ViewSettings::declare(Parameters& p) {
  p.add("kind", kind, registered_choice<ViewEntry, ViewKind>(),
        fmt::format("The kind of picture ({}). A sphere defaults to a globe.",
                    registered_summaries<ViewEntry>()));
  p.add("relief", relief, takes::number(0, 4),
        "Height from the lowest point to the highest, where the longer side spans 2 and a globe's radius is "
        "1. Unset, it is true to scale for a file with a cell size, and otherwise suits the view.");
  p.add("exaggeration", exaggeration, takes::number(0, 1000), "Multiplies every height.");
  p.add("base", base, takes::choice<Base>({"block", "landscape", "none"}),
        "A cut block with walls and a ground shadow, ground that goes on to the horizon, or the surface "
        "alone.");
  p.add("normals", normals, takes::choice<Normals>({"smooth", "flat"}),
        "Whether shading runs smoothly across the mesh or shows each facet.");
  p.add("repeat", repeat, takes::whole(1, 8), "Lays a planar terrain out this many times each way.");
  p.add("projection", projection, projection_codec(),
        "How a map flattens a sphere, or a region that has a place on a planet. Own is the terrain's own "
        "coordinates.");
  p.add("latitude", latitude, degrees(-90, 90), "Latitude at the centre of a globe or map.");
  p.add("longitude", longitude, bearing(), "Longitude at the centre of a globe or map.");
  p.add("graticule", graticule, degrees(0, 90), "Spacing of meridians and parallels; 0 draws none.");
  p.add("shading", shading, share(), "Strength of a map's hill shading.");
  p.add("multidirectional", multidirectional, takes::on_off(),
        "Shades a map from four directions about the sun's, so that ridges of every trend show.");
  p.add("range", range, interval_codec(),
        "The heights that relief and colour span, so that panels and frames share a scale. Unset, the "
        "terrain's own.");
  p.add("shadows", shadows, takes::on_off(), "On a map of a plane, cast shadows and sky light.");
  p.add("span", span, takes::number(50, 1e7),
        "The longer side in metres, for a terrain with no cell size. Trees, rivers, rock and air are sized "
        "by it. Unset, 6000.");
}

void CameraSettings::declare(Parameters& p) {
  p.add("azimuth", azimuth, bearing(),
        "Where the camera stands, clockwise from north: 180 looks north. Unless this is set, a landscape is "
        "seen from its best viewpoint and a file's block from its low side, and the sun turns with the "
        "camera.");
  p.add("elevation", elevation, degrees(0, 90),
        "The camera's angle above the horizon: 90 looks straight down.");
  p.add("fov", fov, degrees(1, 140), "Vertical field of view.");
  p.add("zoom", zoom, takes::number(0.05, 200), "Magnification, where 1 frames the terrain.");
  p.add("orthographic", orthographic, takes::on_off(),
        "Parallel projection, with one scale at every distance.");
  p.add("position", position, takes::position(max_camera_offset),
        "Places the camera by hand, instead of by azimuth and elevation. Not for globes and maps.");
  p.add("look_at", look_at, takes::position(max_camera_offset),
        "The point at the centre of the picture; unset, the terrain's middle. Not for globes and maps.");
  p.add("aim", aim, place_codec(), "The place at the centre of the picture, in any view. It sets `look_at`.");
  p.add("from", from, place_codec(), "The place where the camera stands. It sets `position`.");
  p.add("height", height, takes::number(0, 1e30),
        "Above the ground at `from`, in the heights' unit. Unset, a hundredth of the terrain's longer side.");
  p.add("used", used, pose_codec(),
        "A picture's record of its camera, however that was set. It changes nothing.");
}

void SunSettings::declare(Parameters& p) {
  p.add("azimuth", azimuth, bearing(), "Where the sun stands, clockwise from north (up, on a globe or map).");
  p.add("elevation", elevation, degrees(-90, 90),
        "The sun's angle above the horizon; on a globe, the horizon at the centre of the view.");
  p.add("irradiance", irradiance, takes::number(0, 1000),
        "Strength across the beam. Under a physical sky it is measured above the air.");
  p.add("angle", angle, degrees(0, 45), "The sun's diameter. Larger suns cast softer shadows.");
  p.add("time", time, moment_codec(),
        "Sets the azimuth and elevation to the sun's own, for a globe or a terrain that has a place on the "
        "Earth.");
}

void SkySettings::declare(Parameters& p) {
  p.add("model", model, takes::choice<SkyModel>({"physical", "uniform"}),
        "Air that scatters and reddens the sunlight, or white light from every direction and no air.");
  p.add("radiance", radiance, takes::number(0, 1000), "Brightness of a uniform sky.");
  p.add("haze", haze, takes::number(0, 10), "Dust and droplets in a physical sky, where 1 is a clear day.");
}

void SurfaceSettings::declare(Parameters& p) {
  p.add("style", style, registered_choice<StyleEntry, Style>(),
        fmt::format("How the ground is coloured ({}). A file is hypsometric, unless a key of another style "
                    "is given. Under a drape it is clay.",
                    registered_summaries<StyleEntry>()));
  p.add("albedo", albedo, share(), "The share of light that clay reflects.");
  p.add("ramp", ramp, ramp_codec(), "The hypsometric colours, from low to high.");
  p.add("contours", contours, takes::whole(0, 200),
        "About how many contour lines to draw, at round heights; 0 draws none.");
  p.add("contour-interval", contour_interval, takes::number(1e-30, 1e30),
        "Draws contour lines this far apart, in the heights' unit, whatever `contours` is.");
  p.add("treeline", treeline, takes::number(0, 2),
        "Where forest ends, from 0 at the shore to 1 at the summit. A placed file takes this and the snow "
        "line from its heights and latitude.");
  p.add("snowline", snowline, takes::number(0, 2), "Where snow begins, on the same scale; 2 gives none.");
  p.add("look", look, look_codec(),
        "The kinds of ground, with defaults for the tree and snow lines, the forest and the water. Classic "
        "is plain, and its forest is only a colour.");
  p.add("rock", rock, takes::choice<Rock>({"granite", "gneiss", "limestone", "sandstone", "basalt"}),
        "How cliffs break, weather and are stained, and their colour. Unset, the look's own.");
  p.add("layer", layers, cover_layers_codec(), "Kinds of ground of your own, in place of the look's.");
  p.add("detail", detail, share(),
        "Gullies, crags and boulders, invented below the raster. 0 shows the terrain's own surface.");
}

void CoverLayer::declare(Parameters& p) {
  const Codec<double> liking = takes::number(-3, 3);
  p.add("name", name, takes::text(),
        "What it is. Later layers lie over earlier ones, and the first is everywhere.");
  p.add("colour", colour, takes::colour(), "Its albedo. It must be given.");
  p.add("mottle", mottle, takes::colour(), "A second colour, which it has in patches.");
  p.add("from", from, takes::choice<AltitudeOrigin>({"shore", "treeline", "snowline"}),
        "Where `altitude` is 0.");
  p.add("altitude", altitude, interval_within(-9, 9),
        "It lies between these, where 1 is from shore to summit.");
  p.add("slope", slope, interval_within(0, 90), "It lies on slopes between these, in degrees.");
  p.add("waterside", waterside, takes::number(0.01, 1e4),
        "It lies only this many metres above the sea or a lake, and on river banks.");
  p.add("cover", cover, share(), "About how much of that ground it takes, in patches.");
  p.add("hollows", hollows, liking, "How far it favours gullies and valleys; below 0, ribs and ridges.");
  p.add("shade", shade, liking, "How far it favours slopes that face north; below 0, south.");
  p.add("softness", softness, takes::number(0.01, 5), "How gradual its edges are.");
  p.add("roughness", roughness, takes::number(0, 2), "The typical slope of its bumps.");
  p.add("bands", bands, share(), "How far the mottle follows level beds.");
  p.add("stones", stones, takes::number(0, 100),
        "The rough size in metres of its largest rock faces, stones or tussocks; 0 for none.");
  p.add("trees", trees, share(), "How well trees grow on it.");
  p.add("crevasses", crevasses, share(), "How deeply it cracks where it steepens, as ice does.");
}

void ForestSettings::declare(Parameters& p) {
  p.add("density", density, share(), "How much of the ground that can bear trees is wooded.");
  p.add("height", height, takes::number(1, 100),
        "Of a well-grown tree, in metres. The tallest few reach twice that.");
  p.add("conifers", conifers, share(),
        "Their share of the trees. The rest are broad-leaved, and keep to low ground.");
  p.add("needles", needles, takes::colour(), "The colour of conifers.");
  p.add("leaves", leaves, takes::colour(), "The colour of the other trees.");
}

void WaterSettings::declare(Parameters& p) {
  p.add("coverage", coverage, share(),
        "The share of the area under water. With neither this nor `level`, an island keeps its own coast, a "
        "file is dry unless it is a sphere or drawn as a mask (then the sea is at 0), and other terrains get "
        "a share that suits the style.");
  p.add("level", level, takes::any_number(), "Sea level in the terrain's own units, instead of `coverage`.");
  p.add("colour", colour, takes::colour(), "The colour of deep water.");
  p.add("clarity", clarity, takes::number(0.0001, 10),
        "The depth, on the scale of `view.relief`, over which green light falls to 1/e.");
  p.add("waves", waves, takes::number(0, 0.5), "Typical slope of the waves in open water; 0 is a mirror.");
  p.add("zero", zero, takes::on_off(), "Whether a file's level stretches at exactly 0 are its sea.");
  p.add("floor", floor, takes::on_off(),
        "Whether the sea is coloured by its depth, and the colour bar goes down to its floor. On where "
        "colour stands for height.");
  p.add("rivers", rivers, share(), "How many streams are drawn, from the terrain's drainage.");
  p.add("lakes", lakes, share(), "How full the hollows are: 1 fills each to its rim.");
}

void IceSettings::declare(Parameters& p) {
  p.add("coverage", coverage, share(), "The share of a sphere's area under polar ice.");
}

void CloudSettings::declare(Parameters& p) {
  p.add(
      "coverage", coverage, share(),
      "The share of the ground that has cloud overhead. A generated landscape has some unless this is set.");
  p.add("kind", kind, registered_choice<CloudEntry, CloudKind>(),
        fmt::format("The kind of cloud ({}).", registered_summaries<CloudEntry>()));
  p.add("base", base, metres(-1e4, 1e5),
        "The height of the cloud's underside in metres: as a survey gives its heights, or else above the sea "
        "or the lowest ground. Unset, it suits the kind and the relief.");
  p.add("seed", seed, takes::seed(), "Picks the weather.");
}

void MistSettings::declare(Parameters& p) {
  p.add("depth", depth, metres(0, 2000), "How far it stands above the valley floors, in metres.");
}

void WireframeSettings::declare(Parameters& p) {
  p.add("cells", cells, takes::whole(1, 256),
        "About how many cells to draw across. A subdivision scheme shows its nearest level.");
  p.add("shaded", shaded, takes::on_off(), "Draws the lines over lit facets, rather than bare.");
  p.add("colour", colour, takes::colour(), "The colour of the lines.");
  p.add("width", width, takes::number(0.1, 20), "Line width, in thousandths of the picture's width.");
  p.add("base-width", base_width, takes::number(0, 20),
        "The same for the edges of a subdivision scheme's base cells; 0 leaves them as the rest.");
}

void ImageSettings::declare(Parameters& p) {
  p.add("size", size, picture_size_codec(), "Width and height. The quality and the view set the default.");
  p.add("dpi", dpi, takes::number(1, 9600, Unit::per_inch),
        "Resolution: turns a printed size into pixels, and is recorded in PNG, TIFF, JPEG and EXR.");
  p.add("samples", samples, takes::whole(1, max_samples),
        "Samples a pixel; with `noise` or `grain`, the most to take. The quality sets the default.");
  p.add("noise", noise, takes::number(1e-5, 1),
        "Sample each part of the picture until its RMS error in linear luminance is below this.");
  p.add("grain", grain, takes::number(0.1, 100),
        "Sample each part of the picture until its RMS noise, as it is shown, is about this many levels of "
        "255. The quality sets it for a natural picture, unless `samples` or `noise` is given.");
  p.add("bounces", bounces, takes::whole(1, 256), "Scattering events on a path; 1 is direct light only.");
  p.add("filter", filter, takes::choice<PixelFilter>({"box", "tent"}),
        "How samples are spread over a pixel. A natural landscape at print quality takes box, which is "
        "sharper.");
  p.add("background", background, background_codec(), "What shows where there is no terrain.");
  p.add("seed", seed, takes::seed(), "Picks the sampling noise, not the terrain.");
  p.add("exposure", exposure, takes::number(-20, 20, Unit::stops), "Brightens or darkens, except in EXR.");
  p.add("tone", tone, takes::choice<Tone>({"filmic", "linear", "matched"}),
        "Highlights roll off as on film; or clip; or level, lit ground shows its colour bar's colour, which "
        "is the default under a drape and where colour stands for height. Under a physical "
        "sky, filmic opens up for a low sun. EXR has no tone curve.");
  p.add("bits", bits, bits_codec(), "Bits a channel in PNG and TIFF. 8 is dithered.");
  p.add("layers", layers, layers_codec(), "Extra EXR files to write beside the picture.");
  p.add("denoise", denoise, takes::on_off(), "Filters with Open Image Denoise, where the build has it.");
  p.add("sharpen", sharpen, takes::on_off(),
        "Gives fine detail and `grain` the texture that a camera does, except in EXR. A "
        "natural picture at print quality has it, unless `samples`, `noise` or `denoise` is given or the "
        "tone is not filmic.");
  p.add("frames", frames, takes::whole(1, 3600),
        "Above 1, how many pictures [animate] runs over; without it, a turntable's.");
  p.add("monochrome", monochrome, takes::on_off(), "Draws in greys that read in print, with pale water.");
}

KeyUses key_uses_within_tables(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  const CameraSettings& camera = settings.camera;
  const bool is_physical = settings.sky.model == SkyModel::physical;
  return {
      ignores_if(settings.image.noise.has_value(), "image.noise sets the samples", {"image.grain"}),
      ignores_if(settings.sun.time.has_value(), "sun.time places the sun", {"sun.azimuth", "sun.elevation"}),
      ignores_if(camera.position || camera.from, "the camera is placed by hand",
                 {"camera.azimuth", "camera.elevation"}),
      ignores_if(camera.from.has_value(), "camera.from places the camera", {"camera.position"}),
      ignores_if(!camera.from, "it needs camera.from", {"camera.height"}),
      ignores_if(camera.aim.has_value(), "camera.aim sets the centre",
                 {"camera.look_at", "view.latitude", "view.longitude"}),
      ignores_if(!is_physical, "it is for sky.model = physical", {"sky.haze"}),
      ignores_if(is_physical, "it is for sky.model = uniform", {"sky.radiance"}),
      ignores_if(settings.clouds.coverage == 0, "clouds.coverage is 0",
                 {"clouds.seed", "clouds.kind", "clouds.base"}),
      ignores_if(!style_entry(settings.surface.style).invents, "it is for the style natural", {"view.span"}),
      ignores_if(settings.drapes.empty(), "there is no drape.file or drape.layer", {"drape"}),
      ignores_if(settings.drapes.size() == 1 && settings.drapes[0].source.layer, "it is for drape.file",
                 {"drape.band"})};
}

}  // namespace scarp
