#include "server/live/keepsakes.hpp"

#include <utility>

#include "server/live/messages.hpp"

namespace pliant::server {
namespace {

constexpr std::size_t most_settings_kilobytes = 256;

const char* picture_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) {
    return "image/png";
  }
  if (bytes.starts_with("\xFF\xD8\xFF")) {
    return "image/jpeg";
  }
  const bool is_webp =
      bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
  return is_webp ? "image/webp" : nullptr;
}

std::string kept_key(const fs::path& file) {
  std::string fresh = random_name();
  std::string kept = read_if_possible(file);
  if (kept.size() == fresh.size()) {
    return kept;
  }
  write_if_possible(file, fresh);
  return fresh;
}

}  // namespace

Keepsakes::Keepsakes(fs::path folder)
    : folder_(std::move(folder)), key_(kept_key(folder_ / "key")) {
  try {
    set_settings(read_whole(folder_ / "settings.json"));
  } catch (const Error&) {
    return;
  }
  is_saved_ = true;
}

std::string Keepsakes::settings() const {
  const std::scoped_lock lock(mutex_);
  return settings_;
}

Actions Keepsakes::actions() const {
  const std::scoped_lock lock(mutex_);
  return actions_;
}

void Keepsakes::set_settings(std::string_view json) {
  Actions actions = actions_in(parse_object(json, most_settings_kilobytes));
  const std::scoped_lock lock(mutex_);
  is_saved_ = is_saved_ && settings_ == json;
  settings_ = json;
  actions_ = std::move(actions);
}

void Keepsakes::save_settings() {
  std::unique_lock lock(mutex_);
  if (std::exchange(is_saved_, true)) {
    return;
  }
  const std::string text = settings_;
  lock.unlock();  // a slow disk must not hold up the studio
  try {
    write_atomically(folder_ / "settings.json", text);
  } catch (const Error&) {
    lock.lock();
    is_saved_ = false;  // the disk may have room by the next time
    throw;
  }
}

WebResponse Keepsakes::background() const {
  std::string picture = read_if_possible(folder_ / "background");
  const char* type = picture_type(picture);
  if (type == nullptr) {
    throw Refusal(WebResponse::not_found,
                  Error("there is no background picture", "choose one in the studio"));
  }
  return data_response(std::move(picture), type);
}

void Keepsakes::set_background(std::string_view picture) {
  if (picture_type(picture) == nullptr) {
    throw Error("the background is not a PNG, JPEG or WebP picture", "save it as one of those");
  }
  write_atomically(folder_ / "background", picture);
}

std::string read_if_possible(const fs::path& file) {
  try {
    return read_whole(file);
  } catch (const Error&) {
    return {};
  }
}

void write_if_possible(const fs::path& file, std::string_view bytes) {
  try {
    write_atomically(file, bytes);
  } catch (const Error&) {
    return;
  }
}

}  // namespace pliant::server
