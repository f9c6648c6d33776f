#include "server/live/broadcast.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/server.hpp"

namespace pliant::server {
namespace {

using namespace std::chrono_literals;

constexpr std::array topic_names = {"info", "settings", "audience", "pose", "claim", "action"};
constexpr std::size_t longest_backlog = 256;
constexpr auto pose_lifetime = 1s;
// A reader that is gone is noticed only when something is written to it.
constexpr auto longest_silence = 2s;

// In JSON a line break is only blank space, but here it would end the event.
std::string event_text(Topic topic, std::string_view json) {
  std::string line(json);
  std::ranges::replace_if(line, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return std::string("event: ") + topic_names.at(static_cast<std::size_t>(topic)) +
         "\ndata: " + line + "\n\n";
}

}  // namespace

void Broadcast::send(Topic topic, std::string_view json) {
  const auto event = std::make_shared<const Event>(
      Event{topic, event_text(topic, json), std::chrono::steady_clock::now()});
  const auto is_alike = [topic](const auto& other) { return other->topic == topic; };
  {
    const std::scoped_lock lock(mutex_);
    newest_[topic] = event;
    for (Backlog& backlog : backlogs_) {
      const auto older = std::ranges::find_if(backlog, is_alike);
      if (older != backlog.end() && (topic != Topic::action || backlog.size() >= longest_backlog)) {
        backlog.erase(older);
      }
      backlog.push_back(event);
    }
  }
  changed_.notify_all();
}

std::function<std::string()> Broadcast::add_reader() {
  std::unique_lock lock(mutex_);
  if (backlogs_.size() >= most_readers) {
    throw Refusal(WebResponse::unavailable,
                  Error("too many pages show this character", "close some of them"));
  }
  const auto place = backlogs_.emplace(backlogs_.end());
  for (const auto& [topic, event] : newest_) {
    if (topic < Topic::pose || (topic == Topic::pose && is_pose_within(pose_lifetime))) {
      place->push_back(event);
    }
  }
  lock.unlock();
  const std::shared_ptr<Backlog> backlog(&*place, [this, place](Backlog* /*itself*/) {
    const std::scoped_lock leaving(mutex_);
    backlogs_.erase(place);
  });
  return [this, backlog, opening = std::string("retry: 500\n\n")]() mutable {
    return opening.empty() ? wait_for_events(*backlog) : std::exchange(opening, {});
  };
}

std::string Broadcast::wait_for_events(Backlog& backlog) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest_silence, [&] { return is_closed_ || !backlog.empty(); });
  if (is_closed_) {
    return {};
  }
  std::string text = backlog.empty() ? ":\n\n" : "";
  for (const auto& event : backlog) {
    text += event->text;
  }
  backlog.clear();
  return text;
}

bool Broadcast::has_readers() const {
  const std::scoped_lock lock(mutex_);
  return !backlogs_.empty();
}

bool Broadcast::has_pose_within(std::chrono::seconds age) const {
  const std::scoped_lock lock(mutex_);
  return is_pose_within(age);
}

bool Broadcast::is_pose_within(std::chrono::seconds age) const {
  const auto pose = newest_.find(Topic::pose);
  return pose != newest_.end() && std::chrono::steady_clock::now() - pose->second->time < age;
}

void Broadcast::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

}  // namespace pliant::server
