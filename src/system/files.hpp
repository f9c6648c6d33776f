// What Pliant needs of files beyond the standard library.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace pliant {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// Binary. It may be renamed or removed while it is open.
using File = std::unique_ptr<std::FILE, CloseFile>;

// These four set errno when they fail.

File open_for_reading(const std::filesystem::path& path);

// Fails if the file exists.
File create_new_file(const std::filesystem::path& path);

// Returns once what was written, by anyone, would survive a power cut.
bool flush_to_disk(std::FILE* file);

bool may_create_files_in(const std::filesystem::path& folder);

// Whether this system would take one step of a path for a drive, a device or another file's name.
bool is_reserved_name(std::string_view name);

}  // namespace pliant
