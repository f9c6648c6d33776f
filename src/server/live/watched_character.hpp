// A character's bytes, kept up to date with its files.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "server/disk.hpp"
#include "server/live/performer.hpp"

namespace pliant::server {

// For any thread. Each call may take as long as loading does.
class WatchedCharacter {
 public:
  // Is told a version, which changes with the bytes or with what is wrong, and the latter if any.
  using Listener = std::function<void(const std::string& version, const std::string& problem)>;

  // Calls the listener at once. Throws Error if the character is broken already.
  WatchedCharacter(Performer performer, Listener listener);

  // Loads it again once its files have changed and are at rest. To be called every so often.
  void watch();

  // As the files are now. bytes() throws Error if they are broken.
  std::string version();
  std::string bytes();

  std::string keep_clip(const std::string& name, std::string_view take);

 private:
  std::string stamp() const;
  void load();
  void refresh();

  Performer performer_;
  Listener listener_;
  std::mutex mutex_;
  std::vector<fs::path> files_;
  std::string loaded_stamp_;
  std::string seen_stamp_;
  std::chrono::steady_clock::time_point loaded_at_;
  std::string bytes_;
  std::string problem_;
  std::string version_;
};

}  // namespace pliant::server
