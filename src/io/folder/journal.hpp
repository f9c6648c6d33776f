// The steps that put a save in place, written down so that another process can take the rest.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace pliant {

struct SaveStep {
  std::string file;  // from the folder that is saved into
  bool is_removal = false;
  std::string stamp;  // that the file has just before the step
};

// Text that changes whenever the file does, but not when it is moved. Empty if there is no file.
std::string stamp_of(const std::filesystem::path& file);

// Where the new file of a step waits.
std::filesystem::path waiting_file(const std::filesystem::path& staging, std::size_t step);

// From now on, a save that is killed will be finished. Throws an Error that names no file.
void write_journal(const std::filesystem::path& staging, std::span<const SaveStep> steps);
void remove_journal(const std::filesystem::path& staging);

// Leaves a file that has changed, or can't be removed.
void take_removal(const std::filesystem::path& folder, const SaveStep& step);

// Completes the saves into this folder that were killed while they put files in place, and clears
// away all that killed saves left. It never fails, and leaves those that are under way alone.
void finish_saves(const std::filesystem::path& folder);

}  // namespace pliant
