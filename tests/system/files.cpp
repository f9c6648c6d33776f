#include "system/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <string_view>

#include "system/checks.hpp"
#include "system/native/held_files.hpp"

namespace pliant::checks {
namespace {

namespace fs = std::filesystem;

// What a file in text mode would change, or stop at.
constexpr std::string_view raw_bytes = "a\nb\r\n\x1A end";

// Leaves the file "NAME/NAME.bin".
void check_files(const Words& words) {
  const fs::path folder = words.at(0);
  expect(folder.string() == words.at(0));
  expect(!may_create_files_in(folder) && errno == ENOENT);
  fs::create_directory(folder);
  expect(may_create_files_in(folder));

  const fs::path first = folder / "下書き";
  expect(!open_for_reading(first) && errno == ENOENT);
  const File written = create_new_file(first);
  expect(written != nullptr);
  expect(!create_new_file(first) && errno == EEXIST);
  std::fwrite(raw_bytes.data(), 1, raw_bytes.size(), written.get());
  expect(flush_to_disk(written.get()));

  const fs::path last = folder / (words.at(0) + ".bin");
  fs::rename(first, last);
  const File read = open_for_reading(last);
  expect(read != nullptr && flush_to_disk(read.get()));
  std::string text(2 * raw_bytes.size(), '\0');
  text.resize(std::fread(text.data(), 1, text.size(), read.get()));
  expect(text == raw_bytes);
}

void print_reserved_names(const Words& words) {
  for (const std::string& name : words) {
    if (is_reserved_name(name)) {
      std::puts(name.c_str());
    }
  }
}

void check_locks(const Words& /*words*/) {
  FileLock lock = try_to_lock("錠");
  expect(lock && !try_to_lock("錠"));
  lock.reset();
  expect(try_to_lock("錠") != nullptr);

  const fs::path folder = create_private_folder("仕事-");
  expect(folder != create_private_folder("仕事-"));
  lock = try_to_lock_folder(folder);
  expect(lock && !try_to_lock_folder(folder));
  lock.reset();
  expect(try_to_lock_folder(folder) != nullptr);
  expect(!try_to_lock_folder("錠") && !try_to_lock_folder("absent"));
}

void check_held_files(const Words& /*words*/) {
  const fs::path folder = create_private_folder("仕事-");
  std::ofstream(folder / "結果") << "0123456789";
  expect(!hold_file(folder).file && !hold_file(folder / "absent").file);
  const HeldFile held = hold_file(folder / "結果");
  fs::remove_all(folder);
  expect(held.size == 10 && !fs::exists(folder));

  std::array<char, 4> bytes = {};
  expect(read_at(held, 8, bytes) == 2 && bytes[0] == '8');
  expect(read_at(held, 1, bytes) == 4 && bytes[3] == '4');
  expect(read_at(held, 10, bytes) == 0);
  expect(raise_open_file_limit() >= 256);
}

}  // namespace

Checks file_checks() {
  return {{"files", check_files},
          {"reserved-names", print_reserved_names},
          {"locks", check_locks},
          {"held-files", check_held_files}};
}

}  // namespace pliant::checks
