// A new folder appears with one rename. One that exists may hold the user's files, so there the
// package's own entries are swapped one by one, and swapped back if anything fails.
#include <ranges>
#include <utility>

#include "character/text.hpp"
#include "io/folder/paths.hpp"
#include "io/folder/staging_folder.hpp"
#include "publish/package/package.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// Renames that are taken back unless they are kept.
class Moves {
 public:
  Moves() = default;
  Moves(const Moves&) = delete;
  Moves& operator=(const Moves&) = delete;

  ~Moves() {
    std::error_code ignored;
    for (const auto& [from, to] : std::views::reverse(done_)) {
      fs::rename(to, from, ignored);
    }
  }

  void move(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    done_.emplace_back(from, to);
  }

  void keep() { done_.clear(); }

 private:
  std::vector<std::pair<fs::path, fs::path>> done_;
};

fs::file_type type_at(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

// Only a package's own folder is ever removed.
void require_replaceable(const fs::path& entry) {
  const bool is_own =
      entry.filename() == stream_folder && type_at(entry / package_label) == fs::file_type::regular;
  if (type_at(entry) == fs::file_type::directory && !is_own) {
    throw Error("is a folder that no export made", "move it away, or choose another output")
        .about(path_text(entry));
  }
}

void lay_out_package(std::span<const PackageFile> files, const fs::path& folder) {
  constexpr fs::perms may_run =
      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  for (const PackageFile& file : files) {
    const fs::path path = folder / path_from_text(file.path);
    fs::create_directories(path.parent_path());
    write_file(path, file.bytes, Overwrite::no);
    // Some disks know no permissions, and the launchers make up for that.
    if (std::error_code ignored; file.is_program) {
      fs::permissions(path, may_run, fs::perm_options::add, ignored);
    }
  }
}

void swap_entries(const fs::path& fresh, const fs::path& folder, const fs::path& old,
                  Moves& moves) {
  fs::create_directory(old);
  for (const std::string& name : names_in(fresh)) {
    require_replaceable(folder / name);
    if (type_at(folder / name) != fs::file_type::not_found) {
      moves.move(folder / name, old / name);
    }
    moves.move(fresh / name, folder / name);
  }
}

void put_package(std::span<const PackageFile> files, const PackagePlace& place) {
  const Bytes zip = zipped(files, path_text(place.zip.stem()));
  const bool exists = fs::exists(place.folder);
  fs::create_directories(folder_of(place.folder));
  const StagingFolder staging(exists ? place.folder : folder_of(place.folder));
  const fs::path fresh = staging.path() / "new";
  lay_out_package(files, fresh);
  Moves moves;
  if (exists) {
    swap_entries(fresh, place.folder, staging.path() / "old", moves);
  } else {
    moves.move(fresh, place.folder);
  }
  write_file(place.zip, zip, place.overwrite);
  moves.keep();
}

fs::path package_folder(fs::path output) {
  if (!output.has_filename() && output.has_relative_path()) {
    output = output.parent_path();
  } else if (lower_case(path_text(output.extension())) == ".zip") {
    output.replace_extension();
  }
  if (output.filename() == "." || output.filename() == "..") {
    output = fs::weakly_canonical(fs::absolute(output));
  }
  if (!output.has_filename()) {
    throw Error("has no name to give the zip", "name a folder to write").about(path_text(output));
  }
  return output;
}

}  // namespace

PackagePlace package_place(const fs::path& output, Overwrite overwrite) {
  const fs::path folder = package_folder(output);
  const fs::path zip = fs::path(folder) += ".zip";
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored) && fs::exists(fs::symlink_status(folder, ignored))) {
    throw Error("exists and is not a folder", "choose another name, or end it in .html for a page")
        .about(path_text(folder));
  }
  if (overwrite == Overwrite::no && !names_in(folder).empty()) {
    throw Error("already exists", "choose another name, or add --force to replace its package")
        .about(path_text(folder));
  }
  require_replaceable(folder / stream_folder);
  if (fs::exists(folder_of(zip), ignored)) {
    require_writable(zip, overwrite);
  }
  return {folder, zip, overwrite};
}

void save_package(std::span<const PackageFile> files, const PackagePlace& place) {
  try {
    put_package(files, place);
  } catch (const fs::filesystem_error& error) {
    throw Error("can't be written (" + error.code().message() + ")",
                "check the disk's space and the folder's permissions")
        .about(path_text(place.folder));
  }
}

}  // namespace pliant
