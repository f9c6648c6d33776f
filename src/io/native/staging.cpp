#include "io/native/staging.hpp"

#include <cerrno>
#include <system_error>

#include "io/folder/paths.hpp"
#include "system/native/signal_watch.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

void require_written(bool succeeded) {
  if (!succeeded) {
    throw write_failure({errno, std::generic_category()});
  }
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
    : output_name_(path_text(output.filename())),
      target_(write_target(output)),
      watch_(std::make_unique<SignalWatch>([this] {
        if (batch_) {
          batch_->staging().discard();
        }
      })) {
  const auto held = watch_->hold();
  batch_.emplace(folder_of(target_), overwrite);
}

Staging::~Staging() {
  const auto held = watch_->hold();
  batch_.reset();
}

fs::path Staging::add(const std::string& name) {
  const fs::path file = name == output_name_ ? target_.filename() : path_from_text(name);
  return batch_->waiting_place(batch_->add(file));
}

void Staging::add(const std::string& name, std::span<const std::byte> bytes) {
  GrowingFile file(add(name));
  file.append(bytes);
  file.finish();
}

fs::path Staging::scratch() {
  return batch_->staging().path() / ("scratch-" + std::to_string(scratch_count_++));
}

void Staging::commit() {
  const auto held = watch_->hold();
  batch_->commit();
}

}  // namespace pliant
