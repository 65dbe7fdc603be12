#include "scarp/reports/profile_table.hpp"

#include <fmt/core.h>

#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/views/profile.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

constexpr std::size_t place_columns = 3;  // The rest were floats.

}  // namespace

std::vector<ProfileColumn> profile_table(const Scene& scene, const RenderOptions& options) {
  Terrain terrain = scene.terrain.generate(options.progress);
  if (!scene.drapes.empty()) terrain.sea_level = scene_sea_level(scene, terrain);
  Profile profile = measure_profile(scene, terrain);
  for (const auto& notes : {terrain.notes, profile.notes}) {
    if (options.note) std::ranges::for_each(notes, options.note);
  }
  std::vector<ProfileColumn> columns = {{"distance"}, {"x"}, {"y"}};
  const MapFrame frame(terrain);
  for (const RoutePoint& point : profile.route.points) {
    const MapPoint place = frame.coordinates_of(point.sample);
    for (int i = 0; const double value : {point.distance, place.x, place.y})
      columns[i++].values.push_back(value);
  }
  profile.surfaces.front().title = "height";
  for (const auto& all : {profile.surfaces, profile.drapes}) {
    for (const ProfileSeries& series : all) {
      std::string name = series.title;
      while (std::ranges::count(columns, name, &ProfileColumn::name) > 0) name += "_";
      columns.push_back({name, {series.values.begin(), series.values.end()}});
    }
  }
  return columns;
}

void write_profile_table(const std::vector<ProfileColumn>& columns, const std::filesystem::path& file) {
  write_stream(file, [&](std::ostream& out) {
    for (const ProfileColumn& column : columns)
      out << escape_csv(column.name) << (&column == &columns.back() ? '\n' : ',');
    for (std::size_t row = 0; row < columns.front().values.size(); ++row) {
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const double value = columns[i].values[row];
        out << (std::isnan(value)   ? "NaN"
                : i < place_columns ? fmt::format("{:.11g}", value)
                                    : fmt::format("{}", static_cast<float>(value)))
            << (i + 1 == columns.size() ? '\n' : ',');
      }
    }
  });
}

}  // namespace scarp
