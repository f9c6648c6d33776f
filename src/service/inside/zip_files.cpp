#include "service/inside/zip_files.hpp"

#include <zip.h>

#include <algorithm>
#include <array>
#include <format>
#include <memory>

#include "character/text.hpp"
#include "io/files.hpp"
#include "io/folder/paths.hpp"
#include "service/settings.hpp"
#include "system/files.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

// What a file or a folder takes on a disk even if it is empty.
constexpr std::int64_t entry_cost = 4096;

Error bad_entry(std::string_view name, const std::string& fault) {
  return {"the entry " + in_quotes(name) + " " + fault,
          "zip the character's folder again, with ordinary files and no password"};
}

void spend(UnpackingBudget& budget, std::uint64_t bytes) {
  if (bytes > static_cast<std::uint64_t>(budget.limit - budget.spent)) {
    throw Error(std::format("unpacks to over the limit of {} MB", budget.limit / megabyte),
                "leave out what the character doesn't use, or send a baked .pliant file");
  }
  budget.spent += static_cast<std::int64_t>(bytes);
}

bool is_special(zip_t* zip, zip_uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
  // The kinds of file in a Unix mode.
  constexpr zip_uint32_t any_kind = 0170000;
  constexpr zip_uint32_t ordinary = 0100000;
  constexpr zip_uint32_t folder = 0040000;
  const zip_uint32_t kind = (attributes >> 16) & any_kind;
  return system == ZIP_OPSYS_UNIX && kind != 0 && kind != ordinary && kind != folder;
}

struct ZipEntry {
  std::string name;
  fs::path path;
  std::uint64_t size = 0;
};

// Refuses what it can before anything is written.
std::vector<ZipEntry> checked_entries(zip_t* zip, UnpackingBudget& budget) {
  std::vector<ZipEntry> entries;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip, 0); ++index) {
    zip_stat_t facts;
    if (zip_stat_index(zip, index, 0, &facts) != 0) {
      throw Error("the ZIP file is damaged", "make it again");
    }
    if (is_special(zip, index)) {
      throw bad_entry(facts.name, "is a link or a device");
    }
    spend(budget, entry_cost);
    spend(budget, facts.size);
    entries.push_back({facts.name, inner_path(facts.name), facts.size});
  }
  return entries;
}

void make_folders(fs::path folder, const ZipEntry& entry, UnpackingBudget& budget) {
  for (const fs::path& step : entry.path.parent_path()) {
    folder /= step;
    std::error_code code;
    if (fs::create_directory(folder, code)) {
      spend(budget, entry_cost);
    } else if (code) {
      throw bad_entry(entry.name, "can't be unpacked (" + code.message() + ")");
    }
  }
}

void unpack_entry(zip_t* zip, zip_uint64_t index, const ZipEntry& entry, const fs::path& path) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> packed(zip_fopen_index(zip, index, 0),
                                                                  zip_fclose);
  if (!packed) {
    throw bad_entry(entry.name, "can't be unpacked (" + lower_case(zip_strerror(zip)) + ")");
  }
  const File file = create_new_file(path);
  if (!file) {
    throw bad_entry(entry.name, errno == EEXIST ? "is there twice" : "can't be written");
  }
  std::array<char, 1 << 16> chunk;
  std::uint64_t written = 0;
  while (const zip_int64_t count = zip_fread(packed.get(), chunk.data(), chunk.size())) {
    written += count;
    // The stated size is what was paid for.
    if (count < 0 || written > entry.size) {
      throw bad_entry(entry.name, "is damaged");
    }
    if (std::fwrite(chunk.data(), count, 1, file.get()) != 1 || std::fflush(file.get()) != 0) {
      throw bad_entry(entry.name, "can't be written");
    }
  }
}

}  // namespace

fs::path inner_path(std::string_view name) {
  constexpr std::ptrdiff_t deepest = 32;
  std::string text(name);
  std::ranges::replace(text, '\\', '/');
  const fs::path path = path_from_text(text);
  const bool has_drive = text.size() > 2 && text.compare(1, 2, ":/") == 0;
  if (path.has_root_path() || has_drive || std::ranges::count(path, fs::path("..")) > 0) {
    throw bad_entry(name, "leads out of the folder");
  }
  if (std::ranges::distance(path) > deepest) {
    throw bad_entry(name, "lies too deep");
  }
  if (std::ranges::any_of(path, is_reserved_name, path_text)) {
    throw bad_entry(name, "has a name that this system can't give a file");
  }
  return path.lexically_normal();
}

void unpack_zip(const fs::path& file, const fs::path& folder, UnpackingBudget& budget) {
  const Zip zip(zip_open(path_text(file).c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) {
    throw Error("the ZIP file is damaged or cut short", "make it again");
  }
  const std::vector<ZipEntry> entries = checked_entries(zip.get(), budget);
  fs::create_directory(folder);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const ZipEntry& entry = entries[index];
    make_folders(folder, entry, budget);
    if (entry.path.has_filename() && entry.path != ".") {
      unpack_entry(zip.get(), index, entry, folder / entry.path);
    }
  }
}

void pack_zip(const fs::path& folder, const fs::path& file) {
  const auto require = [](bool is_done) {
    if (!is_done) {
      throw Error("the result can't be zipped", "try again");
    }
  };
  Zip zip(zip_open(path_text(file).c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
  require(zip != nullptr);
  for (const std::string& name : names_in(folder)) {
    zip_source_t* source =
        zip_source_file(zip.get(), path_text(folder / name).c_str(), 0, ZIP_LENGTH_TO_END);
    require(source != nullptr);
    const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    require(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0);
  }
  require(zip_close(zip.release()) == 0);
}

}  // namespace pliant::service
