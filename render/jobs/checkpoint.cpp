#include "scarp/render/jobs/checkpoint.hpp"

#include <fmt/core.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <random>

#include "scarp/core/files.hpp"
#include "scarp/core/hash.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".scarp-tiles";
constexpr std::string_view frame_mark = ".scarp-frame";

/// Comes before each tile's pixels.
struct Header {
  std::int64_t tile;
  std::uint64_t checksum;
};

std::uint64_t checksum(std::int64_t tile, const std::vector<Rgba>& pixels) {
  std::uint64_t sum = hash(tile);
  for (const Rgba& pixel : pixels) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(pixel);
    sum = mix(mix(sum ^ words[0]) ^ words[1]);
  }
  return sum;
}

/// Those whose names start with `key` and hold `mark`.
std::vector<fs::path> kept_files(const fs::path& folder, const std::string& key, std::string_view mark) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(key) && name.find(mark) != std::string::npos) files.push_back(entry.path());
  }
  return files;
}

}  // namespace

Checkpoint::Checkpoint(fs::path folder, std::string key, Film& film)
    : folder_(std::move(folder)), key_(std::move(key)), film_(film), tiles_(film.radiance.size()) {
  std::random_device random;
  own_file_ = folder_ / fmt::format("{}-{:08x}{:08x}{}", key_, random(), random(), extension);
  require_writable(own_file_);
}

std::vector<std::span<Rgba>> Checkpoint::rows_of(int tile) {
  const auto [left, top, size] = tiles_[tile];
  std::vector<std::span<Rgba>> rows;
  for (Image* layer : film_.images()) {
    for (int row = top; row < top + size.height && !layer->empty(); ++row) {
      rows.push_back(layer->row(row).subspan(left, size.width));
    }
  }
  return rows;
}

std::vector<bool> Checkpoint::restore() {
  std::vector<bool> restored(tiles_.count());
  for (const fs::path& file : kept_files(folder_, key_, extension)) {
    std::ifstream in(file, std::ios::binary);
    Header header{};
    while (in.read(reinterpret_cast<char*>(&header), sizeof header) && header.tile >= 0 &&
           header.tile < tiles_.count()) {
      const auto rows = rows_of(static_cast<int>(header.tile));
      std::vector<Rgba> pixels(rows.size() * rows.front().size());
      in.read(reinterpret_cast<char*>(pixels.data()), std::ssize(std::as_bytes(std::span(pixels))));
      if (!in || checksum(header.tile, pixels) != header.checksum) break;
      for (std::size_t i = 0; i < rows.size(); ++i)
        std::copy_n(&pixels[i * rows[i].size()], rows[i].size(), rows[i].begin());
      restored[header.tile] = true;
    }
  }
  return restored;
}

void Checkpoint::save(int tile) {
  std::vector<Rgba> pixels;
  for (const std::span<Rgba> row : rows_of(tile)) pixels.insert(pixels.end(), row.begin(), row.end());
  const Header header{tile, checksum(tile, pixels)};
  const std::lock_guard lock(mutex_);
  if (!out_.is_open()) out_.open(own_file_, std::ios::binary);
  out_.write(reinterpret_cast<const char*>(&header), sizeof header);
  out_.write(reinterpret_cast<const char*>(pixels.data()), std::ssize(std::as_bytes(std::span(pixels))));
  if (!out_.flush()) fail(fmt::format("cannot write {}: {}", own_file_.string(), std::strerror(errno)));
}

fs::path kept_frame(const fs::path& folder, const std::string& key) {
  return folder / fmt::format("{}{}.png", key, frame_mark);
}

void discard_checkpoint(const fs::path& folder, const std::string& key) {
  std::error_code ignored;
  for (const std::string_view mark : {extension, frame_mark}) {
    for (const fs::path& file : kept_files(folder, key, mark)) fs::remove(file, ignored);
  }
  if (fs::is_directory(folder, ignored)) fs::remove(folder, ignored);
}

}  // namespace scarp
