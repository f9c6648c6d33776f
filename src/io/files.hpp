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

#include "system/path_text.hpp"

namespace pliant {

using Bytes = std::vector<std::byte>;

enum class Overwrite { no, yes };

inline constexpr std::filesystem::perms may_run = std::filesystem::perms::owner_exec |
                                                  std::filesystem::perms::group_exec |
                                                  std::filesystem::perms::others_exec;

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

// Its first bytes, for telling what it is before reading it all.
Bytes read_head(const std::filesystem::path& path, std::size_t count);

// The file without its byte-order mark, if it has one.
std::string_view text_in(std::span<const std::byte> file);
std::string read_text(const std::filesystem::path& path);

// Throws what write_file() would about the place, so that long work can fail before it starts.
void require_writable(const std::filesystem::path& path, Overwrite overwrite);

// Why writing failed, for the caller to name the file.
Error write_failure(std::error_code code);

// What writing to `path` replaces: a symbolic link stays one.
std::filesystem::path write_target(const std::filesystem::path& path);

// For a file that nothing reads until it is whole. Its Error leaves it to the caller to name one.
void write_new_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

// Atomic: the file appears whole or not at all, and an old one survives a failure.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes,
                Overwrite overwrite);
void write_file(const std::filesystem::path& path, std::string_view text, Overwrite overwrite);

}  // namespace pliant
