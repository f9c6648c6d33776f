// No system can swap several files at once. So the new ones are first written to a hidden folder,
// and then a journal beside them. From that moment the commit counts as done: if the process dies
// while it moves them into place, the next one to open the folder moves the rest.
#include "server/editor/commit.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "server/server.hpp"
#include "system/native/held_files.hpp"

namespace pliant::server {
namespace {

constexpr std::string_view staging_prefix = ".pliant-commit-";
constexpr std::string_view journal_name = "journal.json";
constexpr std::string_view lock_name = "lock";  // held while the commit is under way

struct Step {
  std::string file;  // from the folder
  std::string version;
  bool is_removal = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, file, version, is_removal)

fs::path fresh_file(const fs::path& staging, std::size_t step) {
  return staging / ("new-" + std::to_string(step));
}

fs::path former_file(const fs::path& staging, std::size_t step) {
  return staging / ("old-" + std::to_string(step));
}

// A link stays one: what it points to is replaced.
fs::path target_of(const fs::path& folder, const Step& step) {
  const fs::path file = folder / path_from_text(step.file);
  return step.is_removal ? file : resolved(file);
}

void take_step(const fs::path& folder, const fs::path& fresh, const Step& step) {
  const fs::path target = target_of(folder, step);
  if (step.is_removal) {
    fs::remove(target);
    return;
  }
  fs::create_directories(target.parent_path());
  fs::rename(fresh, target);
}

void require_versions(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (version_of(change.file) != change.version) {
      throw Refusal(WebResponse::conflict,
                    Error("has changed since it was read", "look at the change before saving")
                        .about(slashed_text(change.file)));
    }
  }
}

// Gives the new file the old one's permissions and a later time, and keeps the old one at hand.
void succeed(const fs::path& old, const fs::path& fresh, const fs::path& former) {
  std::error_code code;
  fs::create_hard_link(resolved(old), former, code);
  if (code) {
    fs::copy_file(old, former);
  }
  if (fs::exists(fresh)) {
    fs::permissions(fresh, fs::status(old).permissions(), code);
    if (version_of(fresh) == version_of(old)) {
      fs::last_write_time(fresh, fs::last_write_time(old) + std::chrono::seconds(2));
    }
  }
}

std::vector<Step> stage(const fs::path& folder, const fs::path& staging,
                        const std::vector<Change>& changes) {
  std::vector<Step> steps;
  for (const Change& change : changes) {
    const fs::path fresh = fresh_file(staging, steps.size());
    if (fs::is_directory(change.file)) {
      throw write_failure(change.file, std::make_error_code(std::errc::is_a_directory));
    }
    if (change.content) {
      write_new(fresh, *change.content);
    }
    if (fs::exists(change.file)) {
      succeed(change.file, fresh, former_file(staging, steps.size()));
    }
    steps.push_back(
        {slashed_text(change.file.lexically_relative(folder)), change.version, !change.content});
  }
  return steps;
}

void take_steps(const fs::path& folder, const fs::path& staging, const std::vector<Step>& steps) {
  std::size_t taken = 0;
  try {
    for (; taken < steps.size(); ++taken) {
      take_step(folder, fresh_file(staging, taken), steps[taken]);
    }
  } catch (const fs::filesystem_error&) {
    std::error_code ignored;
    fs::remove(staging / journal_name, ignored);
    while (taken-- > 0) {
      const fs::path target = target_of(folder, steps[taken]);
      if (steps[taken].version.empty()) {
        fs::remove(target, ignored);
      } else {
        fs::rename(former_file(staging, taken), target, ignored);
      }
    }
    throw;
  }
}

// A file that has changed since stays as it is.
void resume(const fs::path& folder, const fs::path& staging) {
  const std::vector<Step> steps = nlohmann::json::parse(read_whole(staging / journal_name));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const fs::path file = (folder / path_from_text(steps[i].file)).lexically_normal();
    const fs::path fresh = fresh_file(staging, i);
    const bool is_ready = steps[i].is_removal || fs::is_regular_file(fs::symlink_status(fresh));
    if (is_ready && belongs_to(folder, file) && !fs::is_directory(file) &&
        version_of(file) == steps[i].version) {
      take_step(folder, fresh, steps[i]);
    }
  }
}

// False if it has to stay. It may have come with someone else's folder, so no link is followed.
bool finish(const fs::path& folder, const fs::path& staging) {
  std::error_code ignored;
  const fs::path journal = staging / journal_name;
  if (fs::is_symlink(staging, ignored) || fs::is_symlink(staging / lock_name, ignored)) {
    return false;
  }
  const FileLock lock = try_to_lock(staging / lock_name);
  try {
    if (lock && fs::is_regular_file(fs::symlink_status(journal, ignored))) {
      resume(folder, staging);
      fs::remove(journal);
    }
  } catch (const std::exception&) {
    return false;  // it holds work
  }
  return lock != nullptr;
}

bool is_plainly_within(const fs::path& folder, const fs::path& path) {
  if (!lies_within(folder, path)) {
    return false;
  }
  const fs::path inner = path.lexically_relative(folder);
  return std::ranges::none_of(inner, [](const fs::path& step) {
    return slashed_text(step).starts_with('.') && step != "." && step != ".cache" &&
           step != ".gitignore";
  });
}

}  // namespace

bool belongs_to(const fs::path& folder, const fs::path& path) {
  return is_plainly_within(folder, path) && is_plainly_within(resolved(folder), resolved(path));
}

std::vector<std::string> commit(const fs::path& folder, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (change.file == folder || !belongs_to(folder, change.file)) {
      throw Refusal(WebResponse::forbidden,
                    Error("lies outside the opened folder", "put a copy of it inside")
                        .about(slashed_text(change.file)));
    }
  }
  finish_commits(folder);
  const fs::path staging = folder / (std::string(staging_prefix) + random_name() + ".tmp");
  std::error_code ignored;
  const bool is_new = !fs::exists(folder, ignored);
  FileLock lock;
  const auto clear_away = [&] {
    fs::remove(staging / journal_name, ignored);
    lock = nullptr;  // Windows removes no open file
    fs::remove_all(staging, ignored);
    if (is_new) {
      fs::remove(folder, ignored);  // only if it is empty
    }
  };
  std::vector<std::string> versions;
  try {
    fs::create_directories(staging);
    lock = try_to_lock(staging / lock_name);
    const std::vector<Step> steps = stage(folder, staging, changes);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      versions.push_back(version_of(fresh_file(staging, i)));
    }
    require_versions(changes);  // as late as can be, since writing takes time
    write_atomically(staging / journal_name, nlohmann::json(steps).dump());
    take_steps(folder, staging, steps);
  } catch (const fs::filesystem_error& failure) {
    clear_away();
    throw write_failure(folder, failure.code());
  } catch (...) {
    clear_away();
    throw;
  }
  clear_away();
  return versions;
}

void finish_commits(const fs::path& path) {
  std::error_code code;
  const fs::path whole = resolved(fs::absolute(path, code));
  const fs::path folder = fs::is_regular_file(whole, code) ? whole.parent_path() : whole;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
    if (slashed_text(entry.path().filename()).starts_with(staging_prefix) &&
        finish(folder, entry.path())) {
      fs::remove_all(entry.path(), code);
    }
  }
}

}  // namespace pliant::server
