// The files of one save, which appear together. All that `io` writes goes through here.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "io/files.hpp"
#include "io/folder/journal.hpp"
#include "io/folder/staging_folder.hpp"

namespace pliant {

// Paths are relative to the folder. A link in a file's place is replaced, and never followed.
// Errors name the file, but for the constructor's.
class Batch {
 public:
  // Finishes the saves that were killed there. The folder is made if need be.
  Batch(const std::filesystem::path& folder, Overwrite overwrite);

  // Returns the file's number. Throws if it would lie outside the folder, or couldn't be written.
  // In a folder that exists, a file may be added twice, and has each content in turn.
  std::size_t add(const std::filesystem::path& file);

  // The content is given to the first, or written to the second. Any thread may call them, while
  // none adds a file.
  void write(std::size_t number, std::span<const std::byte> bytes) const;
  std::filesystem::path waiting_place(std::size_t number) const;

  // Once all else is in place, and only if it can be.
  void remove(const std::filesystem::path& file);

  // Puts the files in place in the order that they were added. If one fails, all is as before.
  void commit();

  const StagingFolder& staging() const { return *staging_; }

 private:
  std::filesystem::path place_of(const std::filesystem::path& file) const;
  std::filesystem::path target_of(std::size_t number) const;
  void note_stamps();
  void prepare_to_replace(std::size_t number) const;
  void put_all_in_place() const;

  std::filesystem::path folder_;
  Overwrite overwrite_;
  bool is_new_ = false;
  std::optional<StagingFolder> staging_;
  std::vector<SaveStep> files_;
  std::vector<SaveStep> removals_;
};

}  // namespace pliant
