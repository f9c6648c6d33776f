#include "io/files.hpp"

#include <cerrno>
#include <cstdint>
#include <random>
#include <system_error>

#include "io/confinement.hpp"
#include "system/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// Twice the largest picture stored with no compression. A film named by mistake stops here.
constexpr std::uintmax_t max_file_size = std::uintmax_t{4} << 30;

std::error_code last_error() { return {errno, std::generic_category()}; }

Error cannot_read(const fs::path& path, std::error_code code) {
  if (code == std::errc::no_such_file_or_directory || code == std::errc::not_a_directory) {
    return Error("there is no such file", "check the name and the folder").about(path_text(path));
  }
  return Error("can't be read (" + code.message() + ")", "check the path and its permissions")
      .about(path_text(path));
}

Error cannot_write(const fs::path& path, std::error_code code) {
  return write_failure(code).about(path_text(path));
}

Error already_exists(const fs::path& path) {
  return Error("already exists", "choose another name, or add --force to replace it")
      .about(path_text(path));
}

// A file that is removed again unless it has been moved away.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& target) : path_(temporary_beside(target)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  ~TemporaryFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

std::error_code write_new_file(const fs::path& path, std::span<const std::byte> bytes) {
  const File file = create_new_file(path);
  if (!file) {
    return last_error();
  }
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
    return last_error();
  }
  return flush_to_disk(file.get()) ? std::error_code() : last_error();
}

std::error_code put_in_place(const fs::path& from, const fs::path& to, Overwrite overwrite) {
  std::error_code code;
  if (overwrite == Overwrite::no) {
    // Unlike a rename, a link fails if another program has made the file meanwhile. Some file
    // systems have no links; there the earlier check has to do.
    fs::create_hard_link(from, to, code);
    if (!code || code == std::errc::file_exists) {
      return code;
    }
  } else if (const fs::file_status old = fs::status(to, code); fs::exists(old)) {
    fs::permissions(from, old.permissions(), code);
  }
  fs::rename(from, to, code);
  return code;
}

}  // namespace

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path path_from_text(std::string_view text) { return std::u8string(text.begin(), text.end()); }

Bytes read_file(const fs::path& path) {
  require_within_bounds(path);
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (code) {
    throw cannot_read(path, code);
  }
  if (!fs::is_regular_file(status)) {
    throw Error(fs::is_directory(status) ? "is a folder" : "is not an ordinary file", "name a file")
        .about(path_text(path));
  }
  const std::uintmax_t size = fs::file_size(path, code);
  if (code) {
    throw cannot_read(path, code);
  }
  if (size > max_file_size) {
    throw Error("is larger than 4 GiB", "check that it is the right file").about(path_text(path));
  }
  const File file = open_for_reading(path);
  if (!file) {
    throw cannot_read(path, last_error());
  }
  Bytes bytes(size);
  if (!bytes.empty()) {
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  }
  if (std::ferror(file.get()) != 0) {
    throw cannot_read(path, last_error());
  }
  return bytes;
}

std::string read_text(const fs::path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const Bytes bytes = read_file(path);
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  return std::string(text);
}

void require_writable(const fs::path& path, Overwrite overwrite) {
  if (path.empty()) {
    throw Error("the output's name is empty", "name a file to write");
  }
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (!fs::status_known(status)) {
    throw cannot_write(path, code);
  }
  if (fs::is_directory(status) || !path.has_filename()) {
    throw Error("is a folder", "name a file to write").about(path_text(path));
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw Error("is not an ordinary file", "name a file to write").about(path_text(path));
  }
  if (overwrite == Overwrite::no && fs::exists(fs::symlink_status(path, code))) {
    throw already_exists(path);
  }
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!fs::is_directory(folder, code)) {
    throw Error("there is no folder " + path_text(folder), "create it, or choose another place")
        .about(path_text(path));
  }
  if (!may_create_files_in(folder)) {
    throw cannot_write(path, last_error());
  }
}

Error write_failure(std::error_code code) {
  const bool full = code == std::errc::no_space_on_device || code == std::errc::file_too_large;
  return {"can't be written (" + code.message() + ")",
          full ? "free some space or write to another disk" : "choose another name or folder"};
}

fs::path write_target(const fs::path& path) {
  std::error_code code;
  const fs::path resolved = fs::canonical(path, code);
  return code ? path : resolved;
}

fs::path temporary_beside(const fs::path& path) {
  return write_target(path).parent_path() /
         (".pliant-" + std::to_string(std::random_device()()) + ".tmp");
}

void move_into_place(const fs::path& finished, const fs::path& path, Overwrite overwrite) {
  if (const std::error_code code = put_in_place(finished, write_target(path), overwrite)) {
    throw code == std::errc::file_exists ? already_exists(path) : cannot_write(path, code);
  }
}

void write_file(const fs::path& path, std::span<const std::byte> bytes, Overwrite overwrite) {
  require_writable(path, overwrite);
  const TemporaryFile temporary(path);
  if (const std::error_code code = write_new_file(temporary.path(), bytes)) {
    throw cannot_write(path, code);
  }
  move_into_place(temporary.path(), path, overwrite);
}

void write_file(const fs::path& path, std::string_view text, Overwrite overwrite) {
  write_file(path, std::as_bytes(std::span(text)), overwrite);
}

}  // namespace pliant
