#include "scarp/core/held_file.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "scarp/core/error.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp {
namespace {

constexpr std::string_view held_prefix = "memory:";

std::mutex held_mutex;
std::map<std::string, std::weak_ptr<const std::string>> held_files;

}  // namespace

HeldFile::HeldFile(std::string bytes, std::string_view extension)
    : name_(fmt::format("{}{}{}", held_prefix, digest(bytes), extension)) {
  const std::scoped_lock lock(held_mutex);
  std::erase_if(held_files, [](const auto& file) { return file.second.expired(); });
  bytes_ = held_files[name_].lock();
  if (!bytes_) held_files[name_] = bytes_ = std::make_shared<const std::string>(std::move(bytes));
}

bool is_held_name(const std::filesystem::path& name) {
  const std::string_view text = name.native();
  return text.starts_with(held_prefix) && text.find_first_not_of("0123456789abcdef", held_prefix.size()) ==
                                              held_prefix.size() + digest("").size();
}

std::shared_ptr<const std::string> held_bytes(const std::filesystem::path& name) {
  const std::scoped_lock lock(held_mutex);
  if (auto bytes = held_files[name].lock()) return bytes;
  refuse(
      fmt::format("{} is only the digest of data that were in a program's memory. Give the data again in its "
                  "place, or a file of them.",
                  name.string()));
}

}  // namespace scarp
