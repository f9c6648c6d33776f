#include "io/folder/journal.hpp"

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "io/files.hpp"
#include "io/folder/paths.hpp"
#include "io/folder/staging_folder.hpp"
#include "system/project.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// For each step: "put" or "remove", the stamp and the file, each ended by a zero.
constexpr std::string_view journal_name = "journal";

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored));
}

std::vector<SaveStep> read_journal(const fs::path& staging) {
  std::vector<SaveStep> steps;
  if (!is_plain_file(staging / journal_name)) {
    return steps;
  }
  std::istringstream text(read_text(staging / journal_name));
  SaveStep step;
  for (std::string kind; std::getline(text, kind, '\0') && std::getline(text, step.stamp, '\0') &&
                         std::getline(text, step.file, '\0');) {
    step.is_removal = kind == "remove";
    steps.push_back(step);
  }
  return steps;
}

// A journal may come with someone else's folder, and must reach neither out of it nor into .git.
bool is_in_plain_sight(const fs::path& folder, const fs::path& relative) {
  const auto has_hidden_step = [](const fs::path& path) {
    return std::ranges::any_of(
        path, [](const fs::path& step) { return step != "." && path_text(step).starts_with('.'); });
  };
  if (!is_way_down(relative) || has_hidden_step(relative)) {
    return false;
  }
  const fs::path own = project::real_place(folder);
  const fs::path home = project::real_place((folder / relative).parent_path());
  return project::contains(own, home) && !has_hidden_step(home.lexically_relative(own));
}

// It stops at a file that has changed since, which is newer than the save.
void take_remaining_steps(const fs::path& folder, const fs::path& staging) {
  const std::vector<SaveStep> steps = read_journal(staging);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const fs::path relative = path_from_text(steps[i].file);
    const fs::path target = folder / relative;
    const fs::path waiting = waiting_file(staging, i);
    if (!is_in_plain_sight(folder, relative)) {
      return;
    }
    if (steps[i].is_removal) {
      take_removal(folder, steps[i]);
    } else if (std::error_code ignored;
               is_plain_file(waiting) && !fs::equivalent(waiting, target, ignored)) {
      if (stamp_of(target) != steps[i].stamp) {
        return;
      }
      fs::create_directories(target.parent_path());
      fs::rename(waiting, target);
    }
  }
}

void finish_save(const fs::path& folder, const fs::path& staging) {
  const FolderLock lock = lock_abandoned_folder(staging);
  if (!lock) {
    return;
  }
  try {
    take_remaining_steps(folder, staging);
  } catch (const std::exception&) {
    return;  // it holds work, and so it stays for the next try
  }
  remove_journal(staging);
  std::error_code ignored;
  fs::remove_all(staging, ignored);
}

}  // namespace

std::string stamp_of(const fs::path& file) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);
  if (code) {
    return {};
  }
  const auto time = fs::last_write_time(file, code).time_since_epoch().count();
  return std::to_string(size) + " " + std::to_string(static_cast<std::int64_t>(time));
}

fs::path waiting_file(const fs::path& staging, std::size_t step) {
  return staging / ("new-" + std::to_string(step));
}

void write_journal(const fs::path& staging, std::span<const SaveStep> steps) {
  std::string text;
  for (const SaveStep& step : steps) {
    text.append(step.is_removal ? "remove" : "put").append(1, '\0');
    text.append(step.stamp).append(1, '\0').append(step.file).append(1, '\0');
  }
  const fs::path draft = staging / "draft";
  write_new_file(draft, std::as_bytes(std::span(text)));
  std::error_code code;
  fs::rename(draft, staging / journal_name, code);
  if (code) {
    throw write_failure(code);
  }
}

void remove_journal(const fs::path& staging) {
  std::error_code ignored;
  fs::remove(staging / journal_name, ignored);
}

void take_removal(const fs::path& folder, const SaveStep& step) {
  const fs::path file = folder / path_from_text(step.file);
  if (std::error_code ignored; !step.stamp.empty() && stamp_of(file) == step.stamp) {
    fs::remove(file, ignored);
  }
}

void finish_saves(const fs::path& folder) {
  for (const std::string& name : names_in(folder)) {
    if (is_staging_name(name)) {
      finish_save(folder, folder / name);
    }
  }
}

}  // namespace pliant
