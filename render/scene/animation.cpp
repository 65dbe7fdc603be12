#include "scarp/render/scene/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/files.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/render/scene/facts.hpp"

namespace scarp {
namespace {

constexpr int usual_frames = 48;
constexpr std::size_t max_stops = 3600;
constexpr double max_stop = 9e15;  // Past this, whole numbers are not exact.

/// `"sun.azimuth" = …` and `sun.azimuth = …` are the same key, however it is quoted after --set.
void flatten(const Value& value, const std::string& stem, Value::Table& entries) {
  for (const auto& [name, child] : *value.as<Value::Table>()) {
    std::string key = stem + name;
    std::erase(key, '"');
    if (child.as<Value::Table>()) {
      flatten(child, key + ".", entries);
      continue;
    }
    std::erase_if(entries, [&](const Value::Entry& earlier) { return earlier.key == key; });
    entries.push_back({key, child});
  }
}

std::vector<double> stops_of(const std::string& key, const Value& given) {
  const Allowed allowed{fmt::format("a list of 2 to {} numbers, as in [90, 270]", max_stops)};
  return decode_or_refuse("animate." + key, given,
                          takes::list(takes::number(-max_stop, max_stop), 2, max_stops, allowed));
}

/// The settings that every frame starts from.
Value still_settings(Scene scene) {
  scene.animate.clear();
  scene.image.frames = 1;
  return write_scene(scene);
}

Scene turned(Scene scene, double angle) {
  if (angle != 0) scene.sun.time.reset();  // The sun keeps its place in the picture.
  const auto turn = [](double& bearing, double by) { bearing = std::fmod(bearing + by, 360); };
  if (const SceneFacts facts = facts_of(scene); facts.is_planet || facts.view.is_map()) {
    turn(scene.view.longitude, -angle);  // Eastward, as the Earth spins.
    if (facts.is_planet) scene.camera.aim.reset();
    return scene;
  }
  // The terrain turns under a fixed camera and sun, so no frame is lit from behind.
  turn(scene.camera.azimuth, angle);
  turn(scene.sun.azimuth, angle);
  scene.camera.from.reset();
  const double sine = std::sin(angle * std::numbers::pi / 180);
  const double cosine = std::cos(angle * std::numbers::pi / 180);
  const std::array pivot =
      scene.camera.aim && scene.camera.look_at ? *scene.camera.look_at : std::array{0., 0., 0.};
  for (auto* point : {&scene.camera.position, &scene.camera.look_at}) {
    if (!*point) continue;
    const double x = (**point)[0] - pivot[0];
    const double y = (**point)[1] - pivot[1];
    *point = {pivot[0] + x * cosine + y * sine, pivot[1] + y * cosine - x * sine, (**point)[2]};
  }
  return scene;
}

}  // namespace

void read_animation(const Value& table, const Value* given_frames, Scene& scene) {
  if (!table.as<Value::Table>())
    refuse(not_allowed("animate", table, {"a table of keys, each with its numbers"}));
  Value::Table entries;
  flatten(table, "", entries);
  const Value still = still_settings(scene);
  double steps = 1;
  for (const auto& [key, given] : entries) {
    if (key == "image.size" || key == "image.dpi" || key == "image.frames" || key == "version") {
      refuse(fmt::format("{}{} cannot be animated: it holds for all the frames", given.origin.prefix(), key));
    }
    Track& track = scene.animate.emplace_back(Track{key, stops_of(key, given)});
    // A key takes a span of numbers, so its extremes try them all. What it writes back tells if they are
    // whole.
    const auto [least, most] = std::ranges::minmax(track.stops);
    for (const double extreme : {least, most}) {
      Value trial = still;
      Value stop(extreme);
      stop.origin = given.origin;
      trial.set(key, stop);
      const Value written = write_scene(read_scene(trial));
      track.is_whole = written.find(key) && written.find(key)->as<std::int64_t>();
    }
    const auto listed = static_cast<double>(track.stops.size());
    const double whole_steps = listed > 2 ? listed : std::min<double>(most - least + 1, usual_frames);
    steps = std::max(steps, track.is_whole ? whole_steps : usual_frames);
  }
  if (!given_frames && !entries.empty()) scene.image.frames = static_cast<int>(steps);
}

void set_output_defaults(Value& settings, const std::filesystem::path& output) {
  if (extension_of(output) == ".gif" && !settings.find("image.frames") && !settings.find("animate"))
    settings.set("image.frames", usual_frames);
}

Value write_animation_table(const std::vector<Track>& tracks) {
  Value::Table table;
  for (const Track& track : tracks)
    table.push_back({track.key, Value::Array(track.stops.begin(), track.stops.end())});
  return table;
}

double frame_rate(int frames) {
  constexpr double seconds_a_loop = 6;
  return std::clamp(frames / seconds_a_loop, 2.0, 50.0);
}

bool moves_terrain(const Scene& scene) {
  return std::ranges::any_of(scene.animate,
                             [](const Track& track) { return track.key.starts_with("terrain."); });
}

Value::Table animated_values(const Scene& scene, int frame) {
  Value::Table values;
  for (const auto& [key, stops, is_whole] : scene.animate) {
    const int last = static_cast<int>(stops.size()) - 1;
    const double place = 1.0 * frame * last / std::max(scene.image.frames - 1, 1);
    const int before = std::min(static_cast<int>(place), last - 1);
    const double value = std::lerp(stops[before], stops[before + 1], place - before);
    values.push_back({key, is_whole ? Value(static_cast<std::int64_t>(std::llround(value))) : Value(value)});
  }
  return values;
}

Scene pose_at(const Scene& scene, int frame) {
  if (scene.animate.empty()) return turned(scene, 360.0 * frame / scene.image.frames);
  Value settings = still_settings(scene);
  for (const auto& [key, value] : animated_values(scene, frame)) settings.set(key, value);
  return read_scene(settings);
}

}  // namespace scarp
