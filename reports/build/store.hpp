// A gallery's folder, and the records of what scarp has written there.
//
// Each piece of work keeps a record of its own in .scarp/, so that shards run side by side. A record
// lists its files before they are written and gains its key after, so that a killed run leaves nothing that
// looks finished and nothing that scarp does not know to be its own.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "scarp/core/value.hpp"

namespace scarp {

struct Output {
  std::string file;  ///< Relative to the folder.
  std::function<void(const std::filesystem::path&)> write;
};

/// An output that leaves the file alone if it holds these bytes already.
Output bytes_output(std::string file, std::string bytes);

Output copied_output(std::string file, std::filesystem::path original);

/// `name` is a piece of work's, made of slugs and slashes; `key` stands for all that its result depends
/// on. Pieces with different names may be handled on different threads.
class Store {
 public:
  explicit Store(std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }

  /// The note saved with the work, if it was finished under this key and its files are intact.
  std::optional<Value> find(const std::string& name, const std::string& key) const;

  /// Copies the files of intact work that was finished under this key, if there is any. Each file's path
  /// must begin with its work's name.
  bool copy_cached(const std::string& name, const std::string& key);

  /// Refuses to let this work replace a file that scarp did not write.
  void require_own(const std::string& name, const std::string& file) const;

  /// The same for every file in the folder `inner` whose name begins with `prefix`, whatever the work.
  void require_own_names(const std::string& inner, const std::string& prefix) const;

  /// Refuses inputs that scarp wrote here, since it may replace or remove those.
  void require_not_own(const std::set<std::filesystem::path>& inputs) const;

  /// Writes the outputs, and removes the files of this work's earlier result that are not among them.
  void save(const std::string& name, const std::string& key, const std::vector<Output>& outputs,
            const Value& note = {});

  /// The names on record other than those `wanted`.
  std::vector<std::string> others(const std::set<std::string>& wanted) const;

  /// Removes all other work, and the temporary files of killed runs. No shard may be running.
  void keep_only(const std::set<std::string>& wanted);

 private:
  struct Record {
    std::string key;                           ///< Empty while the work is unfinished.
    std::map<std::string, std::string> files;  ///< With their digests, once finished.
    Value note;
    bool is_damaged = false;
  };

  static Record read_record(const std::filesystem::path& file);
  std::filesystem::path record_path(std::string name) const;
  Record record_of(const std::string& name) const;
  void write_record(const std::string& name, const Record& record);
  std::set<std::string> recorded_files() const;
  [[noreturn]] void refuse_in_the_way(const std::string& file) const;
  bool holds(const std::string& file, const std::string& wanted_digest) const;
  void remove_own(const std::string& file, const std::string& recorded_digest) const;

  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  std::map<std::string, Record> records_;
};

}  // namespace scarp
