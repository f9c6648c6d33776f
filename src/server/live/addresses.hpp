// Which character has which port. It is typed into OBS, so it should seldom change.
#pragma once

#include <string>
#include <vector>

#include "server/disk.hpp"
#include "system/native/held_files.hpp"

namespace pliant::server {

inline constexpr int first_studio_port = 5510;

// Each character has a folder in the user's state. Its running studio holds a lock there, so no
// other program's port is ever called to ask who it is.
class AddressBook {
 public:
  AddressBook(const fs::path& state, const fs::path& character);

  const fs::path& own_folder() const { return folder_; }

  // The port of this character's studio, if one runs already. Else 0, and this one now counts as
  // it.
  int enter();

  // The character's last port or else the first; then those that no other character is used to.
  std::vector<int> ports_to_try() const;

  // Says where this studio runs, if it is the one that entered.
  void settle(int port, const std::string& name) const;

  // The character that runs there, or nothing for any other program.
  std::string holder_of(int port) const;

 private:
  std::vector<fs::path> other_folders() const;

  fs::path folder_;
  FileLock lock_;
};

}  // namespace pliant::server
