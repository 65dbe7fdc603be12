#include "scarp/core/limits.hpp"

#include <cpl_vsi.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

constexpr double mebibyte = 1 << 20;

/// A line such as "MemAvailable: 123 kB" from one of the kernel's tables, in bytes.
std::optional<double> kernel_figure(const char* table, std::string_view label) {
  std::ifstream lines(table);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) return 1024 * std::stod(line.substr(label.size()));
  }
  return std::nullopt;
}

double free_memory() {
  // GDAL's figure follows version 1 of the control groups of a container or a batch job, but not version 2.
  double bytes = static_cast<double>(CPLGetUsablePhysicalRAM()) -
                 kernel_figure("/proc/self/status", "RssAnon:").value_or(0);
  bytes = std::min(bytes, kernel_figure("/proc/meminfo", "MemAvailable:").value_or(bytes));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::")) continue;
    bytes = std::min(bytes, control_group_headroom("/sys/fs/cgroup", line.substr(3)).value_or(bytes));
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) -
                                kernel_figure("/proc/self/status", "VmSize:").value_or(0));
  }
  return std::max(bytes, 0.0);
}

std::string amount(double bytes) {
  const double mebibytes = bytes / mebibyte;
  return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes)
                          : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace

std::optional<double> control_group_headroom(const std::filesystem::path& root,
                                             const std::filesystem::path& group) {
  std::optional<double> least;
  for (std::filesystem::path level = group.relative_path();; level = level.parent_path()) {
    // With no limit it reads "max".
    if (double headroom = 0; std::ifstream(root / level / "memory.max") >> headroom) {
      std::ifstream figures(root / level / "memory.stat");
      std::string name;
      for (double bytes = 0; figures >> name >> bytes;)
        headroom -= name == "anon" || name == "shmem" ? bytes : 0;
      least = std::min(least.value_or(headroom), headroom);
    }
    if (level.empty()) return least;
  }
}

void require_memory(double bytes, std::string_view what) {
  if (bytes < 16 * mebibyte) return;  // Asking the kernel would take longer than the work.
  const double available = free_memory();
  if (bytes > available) {
    refuse(fmt::format("{} needs {} of memory, but only {} is free", what, amount(bytes), amount(available)));
  }
}

}  // namespace scarp
