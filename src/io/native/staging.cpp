#include "io/native/staging.hpp"

#include <cerrno>
#include <system_error>

#include "system/native/signal_watch.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

void require_written(bool succeeded) {
  if (!succeeded) {
    throw write_failure({errno, std::generic_category()});
  }
}

fs::path staged_path(const fs::path& folder, std::string_view kind, std::size_t number) {
  return folder / (std::string(kind) + std::to_string(number));
}

}  // namespace

GrowingFile::GrowingFile(const fs::path& path) : file_(create_new_file(path)) {
  require_written(file_ != nullptr);
}

void GrowingFile::append(std::span<const std::byte> bytes) {
  require_written(bytes.empty() ||
                  std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void GrowingFile::overwrite_start(std::span<const std::byte> bytes) {
  require_written(std::fseek(file_.get(), 0, SEEK_SET) == 0);
  append(bytes);
}

void GrowingFile::flush() { require_written(std::fflush(file_.get()) == 0); }

void GrowingFile::finish() { require_written(flush_to_disk(file_.get())); }

Staging::Staging(const fs::path& output, Overwrite overwrite)
    : destination_(output.parent_path()),
      folder_(temporary_beside(output)),
      overwrite_(overwrite),
      watch_(std::make_unique<SignalWatch>([this] { remove_folder(); })) {
  const auto held = watch_->hold();
  std::error_code code;
  if (!fs::create_directory(folder_, code)) {
    throw write_failure(code ? code : std::make_error_code(std::errc::file_exists));
  }
}

Staging::~Staging() {
  const auto held = watch_->hold();
  remove_folder();
}

fs::path Staging::add(const std::string& name) {
  require_writable(destination_ / path_from_text(name), overwrite_);
  names_.push_back(name);
  return staged_path(folder_, "new", names_.size() - 1);
}

void Staging::add(const std::string& name, std::span<const std::byte> bytes) {
  GrowingFile file(add(name));
  file.append(bytes);
  file.finish();
}

fs::path Staging::scratch() { return staged_path(folder_, "scratch", scratch_count_++); }

void Staging::commit() {
  const auto held = watch_->hold();
  std::error_code code;
  std::size_t done = 0;
  try {
    for (; done < names_.size(); ++done) {
      const fs::path path = destination_ / path_from_text(names_[done]);
      // An old file is set aside, to be put back if a later one fails.
      if (overwrite_ == Overwrite::yes && done + 1 < names_.size()) {
        fs::create_hard_link(write_target(path), staged_path(folder_, "old", done), code);
      }
      move_into_place(staged_path(folder_, "new", done), path, overwrite_);
    }
  } catch (const Error&) {
    while (done-- > 0) {
      const fs::path target = write_target(destination_ / path_from_text(names_[done]));
      fs::rename(staged_path(folder_, "old", done), target, code);
      if (code) {
        fs::remove(target, code);
      }
    }
    throw;
  }
}

// Under another name first, so that work which is still going on can add nothing to it.
void Staging::remove_folder() const {
  std::error_code code;
  const fs::path doomed = fs::path(folder_).replace_extension(".gone");
  fs::rename(folder_, doomed, code);
  fs::remove_all(code ? folder_ : doomed, code);
}

}  // namespace pliant
