// A new folder is laid out under a hidden name, and appears with one rename. In a folder that
// exists, no system can swap several files at once, and swapping the whole folder would take .git
// and the user's notes with it. So there, once all are written, a journal lists them and they are
// renamed one by one. If the process dies between two renames, finish_saves() does the rest.
#include "io/folder/batch.hpp"

#include <algorithm>
#include <map>
#include <system_error>

#include "io/confinement.hpp"
#include "io/folder/paths.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path kept_file(const fs::path& staging, std::size_t step) {
  return staging / ("old-" + std::to_string(step));
}

// Each comes before those within it.
std::vector<fs::path> missing_folders(const fs::path& file) {
  std::vector<fs::path> missing;
  std::error_code ignored;
  for (fs::path folder = file.parent_path();
       folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, ignored));
       folder = folder.parent_path()) {
    missing.insert(missing.begin(), folder);
  }
  return missing;
}

std::error_code put_in_place(const fs::path& from, const fs::path& to, Overwrite overwrite) {
  std::error_code code;
  fs::create_directories(folder_of(to), code);
  if (code) {
    return code;
  }
  if (overwrite == Overwrite::no) {
    // Unlike a rename, a link fails if another program has made the file meanwhile. Some file
    // systems have no links; there the earlier check has to do.
    fs::create_hard_link(from, to, code);
    if (!code || code == std::errc::file_exists) {
      return code;
    }
  }
  fs::rename(from, to, code);
  return code;
}

void take_back(const fs::path& target, const fs::path& kept) {
  std::error_code ignored;
  if (fs::exists(fs::symlink_status(kept, ignored))) {
    fs::rename(kept, target, ignored);
  } else {
    fs::remove(target, ignored);
  }
}

}  // namespace

Batch::Batch(const fs::path& folder, Overwrite overwrite)
    : folder_(without_end_slash(folder)), overwrite_(overwrite) {
  std::error_code code;
  fs::create_directories(folder_of(folder_), code);
  is_new_ = !fs::exists(folder_, code);
  const fs::path parent = is_new_ ? folder_of(folder_) : folder_;
  finish_saves(parent);
  staging_.emplace(parent);
}

std::size_t Batch::add(const fs::path& file) {
  const fs::path target = place_of(file);
  if (!is_way_down(file) ||
      (!is_new_ && file.has_parent_path() && !stays_within(folder_, target.parent_path()))) {
    throw Error("would lie outside the output folder",
                "rename what it is called after, or remove the link that leads there")
        .about(path_text(target));
  }
  std::error_code code;
  if (is_new_) {
    fs::create_directories((staging_->path() / file).parent_path(), code);
    if (code) {
      throw write_failure(code).about(path_text(target));
    }
  } else if (fs::exists(folder_of(target), code)) {
    require_writable(target, overwrite_);
  }
  files_.push_back({path_text(file)});
  return files_.size() - 1;
}

void Batch::write(std::size_t number, std::span<const std::byte> bytes) const {
  about_file(target_of(number), [&] { write_new_file(waiting_place(number), bytes); });
}

fs::path Batch::waiting_place(std::size_t number) const {
  return is_new_ ? staging_->path() / path_from_text(files_[number].file)
                 : waiting_file(staging_->path(), number);
}

void Batch::remove(const fs::path& file) {
  if (is_way_down(file) && stays_within(folder_, folder_of(place_of(file)))) {
    removals_.push_back({path_text(file), true});
  }
}

void Batch::commit() {
  if (is_new_) {
    std::error_code code;
    fs::rename(staging_->path(), folder_, code);
    if (code) {
      throw write_failure(code).about(path_text(folder_));
    }
    return;
  }
  for (std::size_t number = 0; number < files_.size(); ++number) {
    about_file(target_of(number), [&] { prepare_to_replace(number); });
  }
  note_stamps();
  if (!files_.empty() && files_.size() + removals_.size() > 1) {
    std::vector<SaveStep> steps = files_;
    steps.insert(steps.end(), removals_.begin(), removals_.end());
    about_file(target_of(0), [&] { write_journal(staging_->path(), steps); });
  }
  put_all_in_place();
  for (const SaveStep& removal : removals_) {
    take_removal(folder_, removal);
  }
  remove_journal(staging_->path());
}

fs::path Batch::place_of(const fs::path& file) const {
  return folder_ == "." ? file : folder_ / file;
}

fs::path Batch::target_of(std::size_t number) const {
  return place_of(path_from_text(files_[number].file));
}

void Batch::note_stamps() {
  std::map<std::string_view, std::size_t> last_put;
  const auto stamp_before = [&](const SaveStep& step) {
    const auto earlier = last_put.find(step.file);
    return stamp_of(earlier != last_put.end() ? waiting_place(earlier->second)
                                              : place_of(path_from_text(step.file)));
  };
  for (std::size_t number = 0; number < files_.size(); ++number) {
    files_[number].stamp = stamp_before(files_[number]);
    last_put[files_[number].file] = number;
  }
  for (SaveStep& removal : removals_) {
    removal.stamp = stamp_before(removal);
  }
}

// Gives the new file the old one's permissions, and keeps the old one in case a later file fails.
void Batch::prepare_to_replace(std::size_t number) const {
  const fs::path target = target_of(number);
  std::error_code code;
  const fs::file_status old = fs::symlink_status(target, code);
  if (overwrite_ == Overwrite::no || !fs::exists(old)) {
    return;
  }
  if (fs::is_regular_file(old)) {
    const fs::path fresh = waiting_place(number);
    const fs::perms runs = fs::status(fresh, code).permissions() & may_run;
    fs::permissions(fresh, old.permissions() | runs, code);
  }
  if (number + 1 < files_.size()) {
    const fs::path kept = kept_file(staging_->path(), number);
    fs::create_hard_link(target, kept, code);
    if (code && fs::is_regular_file(old)) {
      write_new_file(kept, read_file(target));
    }
  }
}

void Batch::put_all_in_place() const {
  std::vector<fs::path> made;
  for (std::size_t done = 0; done < files_.size(); ++done) {
    const fs::path target = target_of(done);
    std::ranges::copy(missing_folders(target), std::back_inserter(made));
    const std::error_code code = put_in_place(waiting_place(done), target, overwrite_);
    if (!code) {
      continue;
    }
    remove_journal(staging_->path());
    for (std::size_t number = done; number-- > 0;) {
      take_back(target_of(number), kept_file(staging_->path(), number));
    }
    for (std::error_code ignored; !made.empty(); made.pop_back()) {
      fs::remove(made.back(), ignored);
    }
    throw write_failure(code).about(path_text(target));
  }
}

}  // namespace pliant
