// Whole files in and out. Every failure throws an Error that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <pliant/error.hpp>

namespace pliant {

using Bytes = std::vector<std::byte>;

enum class Overwrite { no, yes };

// Text in Pliant is UTF-8, whatever the system's own encoding of paths.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path path_from_text(std::string_view text);

// Returns work(). An Error from it comes out naming the file.
template <typename Work>
auto about_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.about(path_text(path));
  }
}

Bytes read_file(const std::filesystem::path& path);

// The file without its byte-order mark, if it has one.
std::string read_text(const std::filesystem::path& path);

// Throws what write_file() would about the place, so that long work can fail before it starts.
void require_writable(const std::filesystem::path& path, Overwrite overwrite);

// Why writing failed, for the caller to name the file.
Error write_failure(std::error_code code);

// What writing to `path` replaces: a symbolic link stays one.
std::filesystem::path write_target(const std::filesystem::path& path);

// A new hidden name beside that, because only a move within one file system is atomic.
std::filesystem::path temporary_beside(const std::filesystem::path& path);

// Makes a finished file appear at `path`, all at once. It may also be left where it was.
void move_into_place(const std::filesystem::path& finished, const std::filesystem::path& path,
                     Overwrite overwrite);

// Atomic: the file appears whole or not at all, and an old one survives a failure.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes,
                Overwrite overwrite);
void write_file(const std::filesystem::path& path, std::string_view text, Overwrite overwrite);

}  // namespace pliant
