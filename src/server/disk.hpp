// Files as the page knows them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <pliant/error.hpp>

#include "system/path_text.hpp"

namespace pliant::server {

namespace fs = std::filesystem;

// The page calls a file by its absolute path without the first slash. So a scene's "../hero" means
// the same there as here, and a name outlasts the server.
std::string page_path(const fs::path& path);

// Throws a Refusal unless every step is a plain name.
fs::path from_page_path(std::string_view text);

// By spelling alone. A folder lies within itself.
bool lies_within(const fs::path& folder, const fs::path& path);

// Where the path leads through links. Its last steps need not exist.
fs::path resolved(const fs::path& path);

// Text that changes whenever the file does. Empty if there is no such file.
std::string version_of(const fs::path& file);

// These throw an Error that names the file.
std::string read_whole(const fs::path& file);
void write_new(const fs::path& file, std::string_view bytes);
void write_atomically(const fs::path& file, std::string_view bytes);
Error write_failure(const fs::path& file, std::error_code code);

// Hexadecimal digits that can't be guessed.
std::string random_name();

// Takes as long whichever letter differs.
bool is_same_secret(std::string_view given, std::string_view secret);

// The same on every run and every machine.
std::uint64_t hash_of(std::string_view bytes);

// Always 16 digits.
std::string hexadecimal(std::uint64_t number);

// $PLIANT_HOME, which stands in for the user's own folders. Empty if it is not set.
fs::path chosen_home();

// Where Pliant keeps what it remembers between runs.
fs::path own_state_folder();

}  // namespace pliant::server
