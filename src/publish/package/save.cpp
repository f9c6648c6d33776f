#include <algorithm>

#include "character/text.hpp"
#include "io/folder/batch.hpp"
#include "io/folder/paths.hpp"
#include "publish/package/package.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::file_type type_at(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

// Only a package's own folder is ever cleared out.
void require_replaceable(const fs::path& entry) {
  const bool is_own =
      entry.filename() == stream_folder && type_at(entry / package_label) == fs::file_type::regular;
  std::error_code ignored;
  if (fs::is_directory(entry, ignored) && (!is_own || fs::is_symlink(entry, ignored))) {
    throw Error("is a folder that no export made", "move it away, or choose another output")
        .about(path_text(entry));
  }
}

// Those of another version of Pliant. Links to folders are not followed.
void remove_stale_stream_files(std::span<const PackageFile> files, const fs::path& folder,
                               Batch& batch) {
  std::error_code code;
  for (fs::recursive_directory_iterator entry(folder / stream_folder, code), end;
       !code && entry != end; entry.increment(code)) {
    const fs::path inner = entry->path().lexically_relative(folder);
    const auto is_it = [&](const PackageFile& file) { return path_from_text(file.path) == inner; };
    if (type_at(entry->path()) != fs::file_type::directory && std::ranges::none_of(files, is_it)) {
      batch.remove(inner);
    }
  }
}

void add_package_files(std::span<const PackageFile> files, const fs::path& folder, Batch& batch) {
  for (const PackageFile& file : files) {
    const fs::path path = path_from_text(file.path);
    require_replaceable(folder / *path.begin());
    const std::size_t number = batch.add(path);
    batch.write(number, file.bytes);
    // Some disks know no permissions, and the launchers make up for that.
    if (std::error_code ignored; file.is_program) {
      fs::permissions(batch.waiting_place(number), may_run, fs::perm_options::add, ignored);
    }
  }
  remove_stale_stream_files(files, folder, batch);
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
  finish_saves(folder);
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
  Batch folder = about_file(place.folder, [&] { return Batch(place.folder, place.overwrite); });
  add_package_files(files, place.folder, folder);
  Batch zip = about_file(place.zip, [&] { return Batch(folder_of(place.zip), place.overwrite); });
  zip.write(zip.add(place.zip.filename()), zipped(files, path_text(place.zip.stem())));
  folder.commit();
  zip.commit();
}

}  // namespace pliant
