#include "server/live/watched_character.hpp"

#include <utility>

namespace pliant::server {
namespace {

// What a broken character lacks is not among the files that are watched.
constexpr std::chrono::seconds retry_interval(2);

}  // namespace

WatchedCharacter::WatchedCharacter(Performer performer, Listener listener)
    : performer_(std::move(performer)), listener_(std::move(listener)) {
  load();
  version_ = hexadecimal(hash_of(bytes_));
  listener_(version_, problem_);
}

std::string WatchedCharacter::stamp() const {
  std::error_code ignored;
  // A folder's own time tells of new files.
  const auto time = fs::last_write_time(performer_.path, ignored).time_since_epoch().count();
  std::string text = hexadecimal(static_cast<std::uint64_t>(time)) + version_of(performer_.path);
  for (const fs::path& file : files_) {
    text += ' ' + version_of(file);
  }
  return text;
}

// The stamp is taken first, so that a change during the load is seen next time.
void WatchedCharacter::load() {
  files_ = performer_.files();
  loaded_stamp_ = stamp();
  bytes_ = performer_.load();
}

void WatchedCharacter::refresh() {
  const std::string now = stamp();
  const bool is_retry_due =
      !problem_.empty() && std::chrono::steady_clock::now() - loaded_at_ > retry_interval;
  if (now == loaded_stamp_ && !is_retry_due) {
    return;
  }
  loaded_stamp_ = now;
  try {
    load();
    problem_.clear();
  } catch (const std::exception& failure) {
    problem_ = failure.what();
  }
  loaded_at_ = std::chrono::steady_clock::now();
  const std::string version = hexadecimal(hash_of(problem_.empty() ? bytes_ : problem_));
  if (std::exchange(version_, version) != version) {
    listener_(version_, problem_);
  }
}

void WatchedCharacter::watch() {
  const std::scoped_lock lock(mutex_);
  const std::string now = stamp();
  if (std::exchange(seen_stamp_, now) == now) {
    refresh();
  }
}

std::string WatchedCharacter::version() {
  const std::scoped_lock lock(mutex_);
  refresh();
  return version_;
}

std::string WatchedCharacter::bytes() {
  const std::scoped_lock lock(mutex_);
  refresh();
  if (!problem_.empty()) {
    throw Error(problem_);
  }
  return bytes_;
}

std::string WatchedCharacter::keep_clip(const std::string& name, std::string_view take) {
  if (!performer_.keep_clip) {
    throw Error("only a character's own folder can keep a clip", "save the take as a file instead");
  }
  const std::scoped_lock lock(mutex_);
  return performer_.keep_clip(name, take);
}

}  // namespace pliant::server
