#include "scarp/reports/preview/session.hpp"

#include <algorithm>
#include <chrono>

#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/plan/automatic.hpp"
#include "scarp/reports/preview/controls.hpp"

namespace scarp::preview {
namespace {

constexpr std::size_t most_panes = 2;
constexpr std::chrono::seconds longest_wait{4};

std::string scene_stamp(const std::string& name) {
  return extension_of(name) == ".toml" ? stamp_of({name}) : "";
}

bool agree(const Value& first, const Value& second, const std::string& key) {
  const Value* one = first.find(key);
  const Value* other = second.find(key);
  return one && other ? *one == *other : one == other;
}

Value described(const Job& job) {
  const SceneFacts facts = facts_of(job.scene);
  const Size size = picture_size(job.scene);
  return Value::Table{{"controls", controls_of(job.settings, job.scene)},
                      {"size", Value::Array{size.width, size.height}},
                      {"orbits", facts.view.viewing == Viewing::oblique},
                      {"spins", facts.is_planet},
                      {"is_scouted", default_space(job.scene, facts).has_value()}};
}

Value described(const State& state) {
  Value::Array panes;
  for (const PaneState& pane : state.panes) {
    Value::Array edits;
    for (const auto& [key, text] : pane.edits)
      edits.emplace_back(Value::Array{key, text ? Value(*text) : false});
    panes.emplace_back(Value::Table{{"source", static_cast<int>(pane.source)}, {"edits", edits}});
  }
  return Value::Table{{"panes", panes},
                      {"links", Value::Array(state.links.begin(), state.links.end())},
                      {"audits", state.audits}};
}

}  // namespace

Session::Session(const std::vector<std::string>& names, std::vector<std::string> assignments, Quality quality)
    : assignments_(std::move(assignments)), quality_(quality) {
  State state;
  for (const std::string& name : names) {
    if (state.panes.size() < most_panes) state.panes.push_back({sources_.size()});
    const std::string stamp = scene_stamp(name);
    const auto source = std::make_shared<Source>(read_source(name, assignments_, quality_));
    sources_.push_back({source, "", stamp, stamp_of(source->inputs)});
  }
  // Unless the light is what they differ in.
  if (state.panes.size() > 1 && agree(sources_[0].source->settings, sources_[1].source->settings, "sun"))
    state.links = {"sun.azimuth", "sun.elevation"};
  while (panes_.size() < most_panes) panes_.emplace_back(mutex_, [this] { announce(); });
  change(state);
}

Session::~Session() {
  const std::scoped_lock lock(mutex_);
  for (Pane& pane : panes_) {
    pane.hold();
    pane.audit(nullptr, "");
  }
}

void Session::change(const State& state) {
  const std::scoped_lock lock(mutex_);
  apply(state);
}

void Session::apply(const State& state) {
  if (state.panes.empty() || state.panes.size() > most_panes) refuse("there are one or two panes");
  std::vector<Job> jobs;
  for (const PaneState& pane : state.panes) {
    if (pane.source >= sources_.size()) refuse("there is no such source");
    const Followed& followed = sources_[pane.source];
    Value settings = edited(followed.source->settings, pane.edits);
    if (!jobs.empty()) settings = linked(std::move(settings), jobs.front().settings, state);
    Scene scene = read_scene(settings, quality_);
    if (scene.image.frames > 1 || !scene.animate.empty())
      refuse("a preview shows one picture, and no frames");
    const std::string stamp = stamp_of(input_files(write_scene(scene)));
    jobs.push_back({followed.source, std::move(settings), std::move(scene), stamp});
  }
  Value::Array descriptions;
  for (const Job& job : jobs) descriptions.push_back(described(job));

  if (jobs.size() == 1 || jobs_.size() < 2 || jobs[1].settings != jobs_[1].settings) panes_[1].hold();
  state_ = state;
  jobs_ = std::move(jobs);
  descriptions_ = std::move(descriptions);
  for (std::size_t index = 0; index < most_panes; ++index) {
    const Job* job = index < jobs_.size() ? &jobs_[index] : nullptr;
    panes_[index].audit(job && state_.audits ? &job->scene.terrain : nullptr, job ? job->stamp : "");
  }
  panes_[0].show(jobs_[0]);
  second_waits_ = jobs_.size() > 1;
  announce();
}

void Session::start_second() {
  if (!second_waits_) return;
  const std::optional<Value>& found = panes_[0].found();
  if (!found && jobs_[0].scene.automatic.as_read != Value()) return;
  second_waits_ = false;
  Job job = jobs_[1];
  const Value shared = linked_decisions(jobs_[0].scene, found.value_or(Value()), job.scene, state_);
  if (shared != Value()) {
    job.settings.merge(shared);
    job.scene = read_scene(job.settings, quality_);
  }
  panes_[1].show(job);
}

void Session::announce() {
  start_second();
  ++revision_;
  news_.notify_all();
}

void Session::follow_files() {
  for (std::size_t index = 0; index < sources_.size(); ++index) {
    const Followed& last = sources_[index];
    Followed next{last.source, "", scene_stamp(last.source->name), stamp_of(last.source->inputs)};
    // A scene that lacks a file is good again once the file is there, whatever its name.
    if (next.stamp == last.stamp && next.inputs_stamp == last.inputs_stamp && last.problem.empty()) continue;
    try {
      next.source = std::make_shared<Source>(read_source(last.source->name, assignments_, quality_));
      next.inputs_stamp = stamp_of(next.source->inputs);
    } catch (const std::exception& error) {
      next.problem = error.what();
      if (next.problem == last.problem) continue;
    }
    take_up(index, std::move(next));
  }
}

void Session::take_up(std::size_t index, Followed followed) {
  const std::scoped_lock lock(mutex_);
  const Followed last = std::exchange(sources_[index], std::move(followed));
  if (!sources_[index].problem.empty()) return announce();
  // What the editor has just changed wins over the page. If the rest no longer fit, they all go.
  State kept = state_;
  State cleared = state_;
  for (std::size_t pane = 0; pane < kept.panes.size(); ++pane) {
    if (kept.panes[pane].source != index) continue;
    cleared.panes[pane].edits.clear();
    const Value& before = last.source->settings;
    const Value& after = sources_[index].source->settings;
    // A drag replaces one way to place the camera with another, so its keys go together.
    std::erase_if(kept.panes[pane].edits, [&](const Edit& edit) {
      return !agree(before, after, edit.key.starts_with("camera.") ? "camera" : edit.key);
    });
  }
  std::string problem;
  for (const State& state : {kept, cleared}) {
    try {
      return apply(state);
    } catch (const Error& error) {
      problem = error.what();
    }
  }
  sources_[index].source = last.source;
  sources_[index].problem = problem;
  announce();
}

Value Session::status(std::optional<std::int64_t> seen) {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, longest_wait, [&] { return is_closed_ || seen != revision_; });
  Value::Array sources;
  for (const Followed& followed : sources_)
    sources.emplace_back(Value::Table{{"name", followed.source->name}, {"problem", followed.problem}});
  Value::Array panes = descriptions_;
  for (std::size_t index = 0; index < panes.size(); ++index) panes[index].merge(panes_[index].status());
  return Value::Table{{"revision", revision_},
                      {"state", described(state_)},
                      {"sources", sources},
                      {"panes", std::move(panes)}};
}

void Session::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  news_.notify_all();
}

std::shared_ptr<const Picture> Session::picture(std::size_t pane) {
  const std::scoped_lock lock(mutex_);
  if (pane >= jobs_.size() || !panes_[pane].picture()) refuse("that pane has no picture yet");
  return panes_[pane].picture();
}

}  // namespace scarp::preview
