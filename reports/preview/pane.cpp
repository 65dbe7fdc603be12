#include "scarp/reports/preview/pane.hpp"

#include <array>

#include "scarp/core/pictures/srgb.hpp"
#include "scarp/reports/audit/numbers.hpp"
#include "scarp/reports/preview/controls.hpp"
#include "scarp/reports/preview/refiner.hpp"

namespace scarp::preview {
namespace {

constexpr int progress_steps = 20;  // Each is news for the page.

std::string pixels_of(const Image& image) {
  const std::size_t stride = std::size_t{4} * image.width();
  std::string pixels(stride * image.height(), '\0');
  const RowSource rows = eight_bit_rows(image);
  parallel_for(image.height(), [&](int row) { rows(row, &pixels[row * stride]); });
  return pixels;
}

/// As `scarp audit` of the scene gives them.
Value verdicts_on(const Recipe& recipe) try {
  const audit::Result result = audit::audit_ensemble(scene_subject("this terrain", recipe, {}).ensemble);
  Value::Array checks;
  for (const audit::Check& check : audit::all_checks()) {
    const audit::Finding& finding = result.finding(check.name);
    checks.emplace_back(Value::Table{{"name", check.name},
                                     {"is_decided", finding.is_decided()},
                                     {"is_flagged", finding.is_flagged()},
                                     {"text", verdict_text(finding)}});
  }
  return Value::Table{{"checks", checks}};
} catch (const std::exception& error) {
  return Value::Table{{"problem", error.what()}};
}

}  // namespace

Pane::Pane(std::mutex& mutex, std::function<void()> changed)
    : mutex_(mutex), changed_(std::move(changed)), refiner_(std::make_unique<Refiner>()) {}

Pane::~Pane() = default;

void Pane::hold() {
  drawing_.start({});
  asked_ = progress_ = {};
  notes_.clear();
  found_.reset();
}

void Pane::show(const Job& job) {
  Value asked = Value::Array{job.source->as_written, job.settings, job.stamp};
  if (asked == asked_) return;
  hold();
  asked_ = std::move(asked);
  notes_.assign(job.source->notes.begin(), job.source->notes.end());
  drawing_.start([this, job] {
    try {
      draw(job);
    } catch (const std::exception& error) {
      publish([&] {
        progress_.set("problem", error.what());
        if (!found_) found_.emplace();
      });
    }
  });
}

void Pane::audit(const Recipe* recipe, const std::string& stamp) {
  const Value asked = recipe ? Value(Value::Array{recipe->resolved(), stamp}) : Value();
  if (std::exchange(audited_, asked) == asked) return;
  verdicts_ = {};
  if (!recipe) return auditing_.start({});
  auditing_.start([this, recipe = *recipe] {
    const Value verdicts = verdicts_on(recipe);
    publish([&] { verdicts_ = verdicts; });
  });
}

void Pane::publish(const std::function<void()>& change) {
  const std::scoped_lock lock(mutex_);
  stop_if_asked();
  change();
  changed_();
}

void Pane::draw(Job job) {
  const auto note = [&](const std::string& text) { publish([&] { notes_.emplace_back(text); }); };
  std::atomic<int> last_step = -1;
  const auto progress = [&](std::string_view task, double done) {
    const auto step = static_cast<int>(done * progress_steps);
    if (last_step.exchange(step) == step) return;
    publish([&] { progress_.merge(Value::Table{{"task", std::string(task)}, {"done", done}}); });
  };
  const RenderOptions options{.progress = progress, .note = note};
  refiner_->prepare(job.scene, job.stamp, options);

  // A drag, or another seed, may put a hill where the camera is.
  if (const auto raised = refiner_->raised_camera(job.scene)) {
    job.settings.set("camera.position", *raised);
    job.scene = with_settings(job.scene, Value::Table{{"camera", Value::Table{{"position", *raised}}}});
    note("The camera was under the ground, and is raised to " + typed_text(*raised) + ".");
  }
  const Value found = refiner_->found_settings(job.scene);
  publish([&] { found_ = found; });
  job.scene = with_settings(job.scene, found);

  const auto show = [&](Stage stage, const Image& image, std::optional<Film> film = {}) {
    auto picture =
        std::make_shared<Picture>(Picture{0, image.size(), pixels_of(image), job, std::move(film)});
    publish([&] {
      picture->number = picture_ ? picture_->number + 1 : 1;
      picture_ = std::move(picture);
      progress_.set("stage",
                    std::array{"coarse", "ground", "refining", "finished"}.at(static_cast<int>(stage)));
    });
  };
  Film film = refiner_->refine(job.scene, options, show);
  const Image image = develop(film, job.scene);
  show(Stage::finished, image, std::move(film));
}

Value Pane::status() const {
  Value::Table found;
  for (const std::string& key : leaf_keys(found_.value_or(Value())))
    found.push_back({key, typed_text(*found_->find(key))});
  Value status =
      Value::Table{{"picture", picture_ ? picture_->number : 0}, {"notes", notes_}, {"audit", verdicts_}};
  if (found_) status.set("found", found);
  status.merge(progress_);
  return status;
}

}  // namespace scarp::preview
