// What the studio remembers for a character, in a folder of the user's that is never the
// character's own.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "server/disk.hpp"
#include "server/live/actions.hpp"

namespace pliant::server {

// For any thread. A file that is missing or damaged counts as empty.
class Keepsakes {
 public:
  explicit Keepsakes(fs::path folder);

  // Lets a GET drive the character.
  const std::string& key() const { return key_; }

  std::string settings() const;
  Actions actions() const;
  // Throws a Refusal for anything but a JSON object.
  void set_settings(std::string_view json);
  // Writes them if they have changed. Throws Error.
  void save_settings();

  // Both throw Error if there is no such picture.
  WebResponse background() const;
  void set_background(std::string_view picture);

 private:
  fs::path folder_;
  std::string key_;
  mutable std::mutex mutex_;
  std::string settings_ = "{}";
  Actions actions_;
  bool is_saved_ = true;
};

// The file's bytes, or nothing if it can't be read.
std::string read_if_possible(const fs::path& file);

// For what is only a convenience.
void write_if_possible(const fs::path& file, std::string_view bytes);

}  // namespace pliant::server
