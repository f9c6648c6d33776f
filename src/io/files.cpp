#include "io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "character/limits.hpp"
#include "io/confinement.hpp"
#include "io/folder/batch.hpp"
#include "io/folder/paths.hpp"
#include "system/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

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

std::size_t size_within(const fs::path& path, const Limit& limit) {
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
  about_file(path, [&] { limit.require(size); });
  return static_cast<std::size_t>(size);
}

template <typename Content>
Content read_start(const fs::path& path, std::size_t size) {
  const File file = open_for_reading(path);
  if (!file) {
    throw cannot_read(path, last_error());
  }
  Content content(size, {});
  if (size > 0) {
    content.resize(std::fread(content.data(), 1, size, file.get()));
  }
  if (std::ferror(file.get()) != 0) {
    throw cannot_read(path, last_error());
  }
  return content;
}

}  // namespace

Bytes read_file(const fs::path& path) {
  return read_start<Bytes>(path, size_within(path, limits::file_bytes));
}

Bytes read_head(const fs::path& path, std::size_t count) {
  return read_start<Bytes>(path, std::min(count, size_within(path, limits::file_bytes)));
}

std::string_view text_in(std::span<const std::byte> file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string read_text(const fs::path& path) {
  auto text = read_start<std::string>(path, size_within(path, limits::text_bytes));
  text.erase(0, text.size() - text_in(std::as_bytes(std::span(text))).size());
  return text;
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
    throw write_failure(std::make_error_code(std::errc::file_exists)).about(path_text(path));
  }
  const fs::path folder = folder_of(path);
  if (!fs::is_directory(folder, code)) {
    throw Error("there is no folder " + path_text(folder), "create it, or choose another place")
        .about(path_text(path));
  }
  if (!may_create_files_in(folder)) {
    throw cannot_write(path, last_error());
  }
}

Error write_failure(std::error_code code) {
  if (code == std::errc::file_exists) {
    return {"already exists", "choose another name, or add --force to replace it"};
  }
  const bool full = code == std::errc::no_space_on_device || code == std::errc::file_too_large;
  return {"can't be written (" + code.message() + ")",
          full ? "free some space or write to another disk" : "choose another name or folder"};
}

fs::path write_target(const fs::path& path) {
  std::error_code code;
  const fs::path resolved = fs::is_symlink(path, code) ? fs::canonical(path, code) : path;
  return code ? path : resolved;
}

void write_new_file(const fs::path& path, std::span<const std::byte> bytes) {
  const File file = create_new_file(path);
  const bool is_written = file && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(),
                                                                file.get()) == bytes.size());
  if (!is_written || !flush_to_disk(file.get())) {
    throw write_failure(last_error());
  }
}

void write_file(const fs::path& path, std::span<const std::byte> bytes, Overwrite overwrite) {
  require_writable(path, overwrite);
  const fs::path target = write_target(path);
  Batch batch = about_file(path, [&] { return Batch(folder_of(target), overwrite); });
  batch.write(batch.add(target.filename()), bytes);
  batch.commit();
}

void write_file(const fs::path& path, std::string_view text, Overwrite overwrite) {
  write_file(path, std::as_bytes(std::span(text)), overwrite);
}

}  // namespace pliant
