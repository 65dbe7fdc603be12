#include "scarp/reports/preview/refiner.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp::preview {
namespace {

constexpr double coarse_pixels = 270 * 180;
constexpr int coarse_samples = 2;
constexpr int least_passes_gain = 4;  // The last picture has at least this many times the samples of a pass.
constexpr double eye_clearance = 0.02;

/// The same page with fewer pixels, so that its marks keep their places.
Scene coarse_scene(Scene scene) {
  const Size full = picture_size(scene);
  const double scale = std::min(1., std::sqrt(coarse_pixels / static_cast<double>(full.area())));
  ImageSettings& image = scene.image;
  image.size = {std::ceil(full.width * scale), std::ceil(full.height * scale)};
  image.dpi *= scale;
  image.samples = std::min(image.samples, coarse_samples);
  image.noise = image.grain = std::nullopt;
  image.denoise = image.sharpen = false;
  // Heaps take longer to light than all the rest, and are only scenery.
  if (facts_of(scene).view.is_outdoors() && cloud_entry(scene.clouds.kind).cover == CloudCover::broken)
    scene.clouds.coverage = 0;
  return scene;
}

RenderPlan drafted(RenderPlan plan, int samples) {
  plan.film.budget = {samples};
  plan.film.denoises = false;
  plan.film.sharpens.reset();
  plan.view.samples = samples;
  return plan;
}

RenderPlan bare(RenderPlan plan) {
  plan.view.shows_scenery = false;
  return plan;
}

}  // namespace

void Refiner::prepare(const Scene& scene, const std::string& stamp, const RenderOptions& options) {
  check_feasible(scene, scene.terrain.size(), WorldBuilder::Use::again);
  if (!fine_ || recipe_ != scene.terrain.resolved() || stamp_ != stamp) {
    fine_.reset();
    coarse_.reset();
    Terrain terrain = scene.terrain.generate(options.progress);
    notes_ = terrain.notes;
    coarse_.emplace(terrain, WorldBuilder::Use::again);
    fine_.emplace(std::move(terrain), WorldBuilder::Use::again);
    recipe_ = scene.terrain.resolved();
    stamp_ = stamp;
  }
  std::ranges::for_each(notes_, options.note);
}

std::optional<Value> Refiner::raised_camera(const Scene& scene) {
  if (!scene.camera.position || scene.camera.from || scene.camera.orthographic ||
      facts_of(scene).view.viewing != Viewing::oblique)
    return std::nullopt;
  const World world = coarse_->world(coarse_scene(scene));
  const Solid& solid = world.planar().traced.get()->solid();
  const auto [x, y, z] = *scene.camera.position;
  const Vec3 eye = to_vec3(*scene.camera.position);
  const double ground = solid.ground_height(eye.x, eye.y);
  if (!(z < ground) || !(solid.surround() || world.land().field().spans(eye))) return std::nullopt;
  return Value::Array{x, y, std::round(1000 * (ground + eye_clearance)) / 1000};
}

Film Refiner::refine(const Scene& whole, const RenderOptions& options,
                     const std::function<void(Stage, const Image&)>& show) {
  try {
    const RenderPlan plan = bare(coarse_->plan(coarse_scene(whole)));
    show(Stage::coarse, develop(render(plan), plan.film));
  } catch (const Error&) {
    stop_if_asked();  // A legend may not fit so few pixels. Any fault of the scene's own comes again below.
  }
  const RenderPlan plan = fine_->plan(whole);
  const SceneryPlan scenery = scenery_plan_of(whole);
  if (facts_of(whole).view.is_outdoors() && style_entry(whole.surface.style).invents &&
      scenery.ground.detail + scenery.forest.density > 0)
    show(Stage::ground, develop(render(bare(drafted(plan, 1))), plan.film));

  RenderOptions last = options;
  const auto show_pass = [&](const Film& film) { show(Stage::refining, develop(film, plan.film)); };
  // Passes leave an adaptive budget's samples as they are. They would change a fixed one's, which so starts
  // afresh.
  if (plan.film.budget.is_adaptive()) {
    last.after_pass = show_pass;
  } else if (const int samples = plan.film.budget.most / least_passes_gain; samples > 0) {
    render(drafted(plan, samples), {.after_pass = show_pass});
  }
  return render(plan, last);
}

}  // namespace scarp::preview
