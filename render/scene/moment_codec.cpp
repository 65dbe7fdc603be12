#include <fmt/core.h>

#include <regex>

#include "scarp/render/scene/setting_codecs.hpp"

namespace scarp {
namespace {

constexpr std::size_t longest_text = 64;
constexpr int first_year = 1600;  // The sun's series hold between these.
constexpr int last_year = 2400;
constexpr std::chrono::hours widest_zone{14};

std::optional<Moment> parse_moment(const Value& value) {
  using namespace std::chrono;
  static const std::regex pattern(
      R"(\s*(\d{4})-(\d\d?)-(\d\d?)[T ]+(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?\s*(Z|UTC|GMT)?(?:([+-])(\d\d?):?([0-5]\d)?)?\s*)",
      std::regex::icase);
  const auto* text = value.as<std::string>();
  std::smatch parts;
  if (!text || text->size() > longest_text || !std::regex_match(*text, parts, pattern)) return std::nullopt;
  const auto number = [&](int part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };
  const year_month_day date = year(number(1)) / number(2) / number(3);
  const minutes zone = (hours(number(9)) + minutes(number(10))) * (parts[8] == "-" ? -1 : 1);
  if (!date.ok() || number(1) < first_year || number(1) > last_year || number(4) > 23 ||
      abs(zone) > widest_zone)
    return std::nullopt;
  if (!parts[7].matched && !parts[8].matched) {
    refuse(fmt::format(
        "{}sun.time = {} has no time zone; end it with Z for UTC, or with an offset such as +02:00",
        value.origin.prefix(), *text));
  }
  return Moment{sys_days(date) + hours(number(4)) + minutes(number(5)) + seconds(number(6)) - zone, zone};
}

Value write_moment(const Moment& moment) {
  using namespace std::chrono;
  const sys_seconds local = moment.utc + moment.zone;
  const year_month_day date(floor<days>(local));
  const hh_mm_ss time(local - floor<days>(local));
  const hh_mm_ss zone(moment.zone);
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     zone.is_negative() ? '-' : '+', zone.hours().count(), zone.minutes().count());
}

}  // namespace

Codec<Moment> moment_codec() {
  return {{fmt::format("a date from {} to {} and a time with its zone, such as \"2024-06-21T19:30+02:00\"",
                       first_year, last_year)},
          parse_moment,
          write_moment};
}

}  // namespace scarp
