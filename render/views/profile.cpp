#include "scarp/render/views/profile.hpp"

#include <fmt/core.h>

#include "scarp/core/geo/units.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/render/views/view.hpp"
#include "scarp/render/world/draping.hpp"

namespace scarp {
namespace {

constexpr std::size_t most_letters = 200;

Codec<std::string> short_text() {
  return takes::only({"a short text"}, takes::text(),
                     [](const std::string& text) { return text.size() <= most_letters; });
}

/// Unlike `std::lerp`, it is sure to pass on a NaN.
double mixed(double from, double to, double share) { return from + share * (to - from); }

enum class Interpolation { bilinear, nearest };

/// `raster` spans the frame's cells, at any size. A value is NaN if any sample that it would blend is.
std::vector<float> sampled(const Grid<float>& raster, const MapFrame& frame, const TracedRoute& route,
                           Interpolation how = Interpolation::bilinear) {
  constexpr double rounding = 1e-6;  // Of a cell, so that a route along a row takes nothing from the next.
  const auto between = [&](double sample, int samples, int count) {
    const double at = std::clamp((sample + 0.5) * count / samples - 0.5, 0.0, count - 1.0);
    const bool is_whole = how == Interpolation::nearest || std::abs(at - std::round(at)) < rounding;
    return is_whole ? std::round(at) : at;
  };
  std::vector<float> values;
  for (const RoutePoint& point : route.points) {
    const double x = between(point.sample.x, frame.size().width, raster.width());
    const double y = between(point.sample.y, frame.size().height, raster.height());
    const auto along = [&](double row) {
      const auto at = [&](double column) -> double {
        return raster(static_cast<int>(column), static_cast<int>(row));
      };
      return mixed(at(std::floor(x)), at(std::ceil(x)), x - std::floor(x));
    };
    const double value = mixed(along(std::floor(y)), along(std::ceil(y)), y - std::floor(y));
    values.push_back(frame.covers(point.sample) && std::isfinite(value) ? static_cast<float>(value) : NAN);
  }
  return values;
}

}  // namespace

void AlongSettings::declare(Parameters& p) {
  p.add(
      "along", route, route_codec(),
      "The route of a profile. Any other view draws it, and names its ends. A file gives its lines, or else "
      "its points in order.");
  p.add("ends", ends, takes::list(short_text(), 2, 2, {"a list of two texts"}),
        "The names of its ends. Unset, A and A′.");
}

void ProfileSettings::declare(Parameters& p) {
  p.add("file", file, takes::path(),
        "A raster of a second surface, such as a glacier's bed or an earlier survey.");
  p.add("title", title, short_text(), "Its name in the key. Unset, the file's.");
  p.add("ground-title", ground_title, short_text(), "The terrain's name in that key. Unset, Ground.");
}

bool is_profile(const PictureSettings& settings) { return view_entry(settings.view.kind).name == "profile"; }

Profile measure_profile(const PictureSettings& settings, const Terrain& terrain) {
  const std::optional<Route>& route = added_table<AlongSettings>(settings.added, "view").route;
  if (!route) refuse("a profile needs view.along: a route's file, or a list of places");
  const auto& own = added_table<ProfileSettings>(settings.added, "profile");
  const MapFrame frame(terrain);
  const int side = std::max(frame.size().width, frame.size().height);
  Profile profile{trace_route(*route, terrain)};
  profile.notes = profile.route.notes;
  const auto add = [&](std::vector<ProfileSeries>& list, std::string title, std::string unit,
                       const Grid<float>& raster, Interpolation how) {
    list.push_back({std::move(title), std::move(unit), sampled(raster, frame, profile.route, how)});
    const std::vector<float>& values = list.back().values;
    const auto gaps = std::ranges::count_if(values, [](float value) { return std::isnan(value); });
    if (gaps > 0)
      profile.notes.push_back(
          fmt::format("{} has no value at {} of the route's {} points, which are left as gaps.",
                      list.back().title, gaps, values.size()));
    return gaps < std::ssize(values);
  };
  const std::string unit = height_unit(terrain);
  if (!add(profile.surfaces, own.ground_title.value_or("Ground"), unit, terrain.heights,
           Interpolation::bilinear))
    refuse("the route crosses nothing but holes");

  if (own.file) {
    LaidRaster second = lay_raster(*own.file, terrain, {side});
    if (second.values.empty()) refuse("profile.file is a picture in colours, and not a surface");
    const double factor =
        unit.empty() ? 1 : metres_in(second.unit).value_or(terrain.metres_per_unit) / terrain.metres_per_unit;
    for (float& height : second.values.values()) height = static_cast<float>(factor * height);
    for (const std::string& note : second.notes) profile.notes.push_back("profile.file: " + note);
    add(profile.surfaces, own.title.value_or(own.file->stem().string()), unit, second.values,
        Interpolation::bilinear);
  }

  for (const DrapeSettings& layer : settings.drapes) {
    const DrapeSource& source = layer.source;
    const LaidRaster drape = lay_source(terrain, source, terrain.sea_level, side);
    // Neither classes nor bearings can be averaged.
    const bool is_stepped = source.is_categorical() || source.layer == "aspect";
    std::ranges::copy(drape.notes, std::back_inserter(profile.notes));
    if (drape.values.empty()) {
      profile.notes.emplace_back("A drape that is a picture has no values for a profile.");
    } else {
      add(profile.drapes,
          drape.name.empty() ? (source.file ? source.file->stem().string() : "Value") : drape.name,
          drape.unit, drape.values, is_stepped ? Interpolation::nearest : Interpolation::bilinear);
    }
  }
  return profile;
}

}  // namespace scarp
