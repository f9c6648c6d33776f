#include "server/disk.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <mutex>
#include <random>

#include "server/server.hpp"
#include "system/files.hpp"
#include "system/native/environment.hpp"

namespace pliant::server {

std::string page_path(const fs::path& path) {
  const std::string text = slashed_text(path);
  return text.starts_with('/') ? text.substr(1) : text;
}

fs::path from_page_path(std::string_view text) {
  const std::string framed = "/" + std::string(text) + "/";
  const auto has = [&](std::string_view part) { return framed.find(part) != std::string::npos; };
  if (has("//") || has("/./") || has("/../") || has("\\") || has({"\0", 1})) {
    throw Refusal(WebResponse::bad_request,
                  Error("this is not the path of a file", "spell it with plain names"));
  }
  const fs::path path = path_from_text(text);
  return path.is_absolute() ? path : "/" / path;
}

bool lies_within(const fs::path& folder, const fs::path& path) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

std::string version_of(const fs::path& file) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);
  if (code) {
    return {};
  }
  const auto time = fs::last_write_time(file, code).time_since_epoch().count();
  return hexadecimal(size) + "-" + hexadecimal(static_cast<std::uint64_t>(time));
}

std::string read_whole(const fs::path& file) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);
  if (code) {
    throw Refusal(WebResponse::not_found,
                  Error("there is no such file", "check the name").about(slashed_text(file)));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw Error("can't be read", "check its permissions").about(slashed_text(file));
  }
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

Error write_failure(const fs::path& file, std::error_code code) {
  return Error("can't be written (" + code.message() + ")",
               "check the disk's space and the folder's permissions")
      .about(slashed_text(file));
}

void write_new(const fs::path& file, std::string_view bytes) {
  const File stream = create_new_file(file);
  const bool is_written = stream && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(),
                                                                  stream.get()) == bytes.size());
  if (!is_written || !flush_to_disk(stream.get())) {
    throw write_failure(file, {errno, std::generic_category()});
  }
}

void write_atomically(const fs::path& file, std::string_view bytes) {
  // With one write at a time, any other temporary of this file is what a killed server left.
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  const std::string start = "." + slashed_text(file.filename()) + ".";
  std::error_code code;
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path(), code)) {
    if (slashed_text(entry.path().filename()).starts_with(start) &&
        entry.path().extension() == ".tmp") {
      fs::remove(entry.path(), code);
    }
  }
  const fs::path temporary = file.parent_path() / path_from_text(start + random_name() + ".tmp");
  fs::create_directories(file.parent_path(), code);
  try {
    write_new(temporary, bytes);
    fs::rename(temporary, file, code);
    if (code) {
      throw write_failure(file, code);
    }
  } catch (const Error&) {
    fs::remove(temporary, code);
    throw;
  }
}

std::string random_name() {
  std::random_device device;
  std::uniform_int_distribution<std::uint64_t> any;
  return hexadecimal(any(device)) + hexadecimal(any(device));
}

bool is_same_secret(std::string_view given, std::string_view secret) {
  unsigned difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) {
    difference |= static_cast<unsigned>(given[i] ^ secret[i]);
  }
  return difference == 0;
}

// FNV-1a.
std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : bytes) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  return hash;
}

std::string hexadecimal(std::uint64_t number) {
  std::string digits(16, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, number /= 16) {
    *digit = "0123456789abcdef"[number % 16];
  }
  return digits;
}

fs::path chosen_home() { return folder_variable("PLIANT_HOME"); }

fs::path own_state_folder() {
  const fs::path home = chosen_home();
  return home.empty() ? state_folder() / "pliant" : home / ".state";
}

}  // namespace pliant::server
